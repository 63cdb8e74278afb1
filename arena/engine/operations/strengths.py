"""How spending builds a company's strengths, and how neglect wears them off."""

from arena.engine.inputs.plan import Plan
from arena.engine.inputs.setup import Setup
from arena.engine.state import Company, Strengths


def effort(spend: float, scale: float) -> float:
    """From 0 towards 1, with diminishing returns: a half when `spend` equals `scale`."""
    return spend / (spend + scale)


def maintenance_need(setup: Setup, company: Company) -> int:
    """In whole euros, as a team would type it."""
    workshop = setup.economy.workshop
    return 100 * setup.flow(workshop.maintenance_need / 100 * company.capacity / workshop.capacity)


def develop(setup: Setup, company: Company, plan: Plan) -> Strengths:
    """The strengths at the end of the round.

    Availability, morale and quality are felt at once. Skill, RSE and know-how are felt a round
    later: whatever depends on them reads the opening state.
    """
    economy, before, scale = setup.economy, company.strengths, setup.scale
    staff, workshop = economy.staff, economy.workshop

    def drift(current: float, target: float, speed: float) -> float:
        return current + speed * (target - current)

    neglect = max(0, 1 - plan.maintenance / max(1, maintenance_need(setup, company)))
    headcount = max(1, company.headcount)
    mood = (
        1
        + staff.pay_morale * (plan.pay / 100 - 1)
        - staff.pay_cut_morale * max(0, company.pay - plan.pay) / 100
        + economy.rse.morale * before.rse
        - staff.overwork_morale * company.strain
        - staff.dismissal_morale * min(plan.dismissals, headcount) / headcount
    )
    speed = staff.morale_speed if mood >= before.morale else staff.morale_drop_speed
    morale = drift(before.morale, max(0, mood), speed)
    produced_quality = economy.suppliers[plan.supplier].quality * (
        1
        + economy.quality.gain * effort(plan.quality, economy.quality.scale * scale)
        + economy.research.quality * before.know_how
        + economy.quality.morale * (morale - 1)
    )
    training = effort(plan.training, staff.training_scale * headcount * scale)
    research = effort(plan.research, economy.research.scale * scale)
    return Strengths(
        availability=drift(
            before.availability, 1 - workshop.neglect_loss * neglect, workshop.wear_speed
        ),
        morale=morale,
        quality=drift(before.quality, max(0, produced_quality), economy.quality.speed),
        skill=drift(before.skill, training, staff.skill_speed),
        rse=drift(before.rse, effort(plan.rse, economy.rse.scale * scale), economy.rse.speed),
        know_how=drift(before.know_how, research, economy.research.speed),
    )


def resignations(setup: Setup, headcount: int, morale: float) -> int:
    threshold = setup.economy.staff.leave_below
    if morale >= threshold:
        return 0
    return min(headcount, round(headcount * (1 - morale / threshold)))
