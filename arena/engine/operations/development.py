"""A range's life: projects, new versions, ageing and withdrawal."""

from math import dist
from typing import NamedTuple

from arena.engine.accounting import accounts
from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.accounting.money import Cents, whole
from arena.engine.inputs.plan import Plan
from arena.engine.inputs.plant import Pair
from arena.engine.inputs.setup import Setup
from arena.engine.market.positioning import rounds_moved
from arena.engine.state import Company, Model, Project

EURO = 100


class Quote(NamedTuple):
    project: Project
    cost: Cents


class Range(NamedTuple):
    models: dict[str, Model]
    projects: dict[str, Project]
    ended: set[str]  # The products whose version has been replaced or withdrawn.


def new_model(setup: Setup, product: str, spot: tuple[int, int], round_number: int) -> Model:
    """A version that goes on sale in that round. It keeps these standards all its life."""
    economy, positioning = setup.economy, setup.positioning
    base, rounds = economy.products[product], rounds_moved(setup, round_number)
    lead = [spot[n] - base.position[n] - positioning.progress[n] * rounds for n in (0, 1)]

    def dearer(per_point: Pair) -> float:
        return float((1 + per_point[0]) ** lead[0] * (1 + per_point[1]) ** lead[1])

    minutes = {
        key: round(base.minutes.get(key, 0) * dearer(centre.per_point), 1)
        for key, centre in economy.workshops.items()
    }
    return Model(*spot, 0, round(dearer(positioning.per_point), 3), minutes)


def quote(
    setup: Setup, company: Company, product: str, performance: int, convenience: int
) -> Quote:
    """An attribute left at zero stays where it is. A launch may go anywhere for the same price."""
    positioning, model = setup.positioning, company.models.get(product)
    start = setup.economy.products[product].position
    if model:
        start = model.performance, model.convenience
    spot = performance or start[0], convenience or start[1]
    distance = dist(start, spot)
    extra = positioning.point_cost * distance if model else positioning.launch_cost
    rounds = 1 if model and distance <= positioning.quick_distance else 2
    return Quote(Project(*spot, rounds), EURO * whole((positioning.project_cost + extra) / EURO))


def quotes(setup: Setup, company: Company, plan: Plan) -> dict[str, Quote]:
    """The projects that the plan starts. A product has one at a time."""
    return {
        key: quote(setup, company, key, each.performance, each.convenience)
        for key, each in plan.products.items()
        if (each.performance or each.convenience) and key not in company.projects
    }


def ending(setup: Setup, company: Company, plan: Plan) -> set[str]:
    """The products whose version is on sale for its last round."""
    started = {key: each.project for key, each in quotes(setup, company, plan).items()}
    return _ending(company, plan, company.projects | started)


def _ending(company: Company, plan: Plan, projects: dict[str, Project]) -> set[str]:
    ready = {key for key, each in projects.items() if each.rounds_left == 1}
    return {key for key in company.models if key in ready or plan.products[key].withdraw}


def develop_range(books: Bookkeeper, company: Company, plan: Plan, round_number: int) -> Range:
    """The range as the next round opens. A product is withdrawn once this round is over."""
    setup, projects = books.setup, dict(company.projects)
    asked = sum([bool(each.performance or each.convenience) for each in plan.products.values()])
    started = quotes(setup, company, plan)
    if asked > len(started):
        books.notice("project_running", asked - len(started))
    for key, (project, cost) in started.items():
        books.buy(f"project.{key}", accounts.RESEARCH, cost)
        projects[key] = project
    models, upkeep = {}, setup.flow(setup.positioning.upkeep)
    for key, planned in plan.products.items():
        if model := company.models.get(key):
            books.buy(f"upkeep.{key}", accounts.RESEARCH, upkeep)
        if (ready := projects.get(key)) and ready.rounds_left == 1:
            spot = ready.performance, ready.convenience
            models[key] = new_model(setup, key, spot, round_number + 1)
        elif model and not planned.withdraw:
            models[key] = Model(*model[:2], model.age + setup.has_development, *model[3:])
    running = {
        key: each._replace(rounds_left=each.rounds_left - 1)
        for key, each in projects.items()
        if each.rounds_left > 1
    }
    return Range(models, running, _ending(company, plan, projects))
