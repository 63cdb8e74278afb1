"""La Passe de Minuit."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import floor

from django.utils.translation import gettext as _

from arena.scenarios.minuit.rules import artists, beads, books
from arena.scenarios.minuit.rules.exact import Exact, rounded
from arena.scenarios.minuit.rules.state import Agency, Duel, Moment, Powers
from arena.scenarios.minuit.rules.tables import Colour, House, Loot, Tables, Tier
from common.refusals import RefusedError

# The inverse of the stats' ratio, or Charme would win the duel as well as the economy.
COLOUR_FACTORS: Mapping[Colour, Fraction] = {
    "charme": Fraction(1),
    "ruse": Fraction("2.2"),
    "sangfroid": Fraction("2.45"),
    "tchatche": Fraction("2.6"),
}
LENGTH_BONUS = Fraction("0.1")
INDEX_BONUS = Fraction("0.25")
WEAKNESS, RESISTANCE = Fraction("1.5"), Fraction("0.5")
FURY_STEP = Fraction("0.2")
FIRST_WIN, REPLAY = Fraction(2), Fraction("0.5")
IDLE_SECONDS = 600  # Then the duel is lost, which frees the squad of a pupil who has left.


def chain_damage(stat: int, colour: Colour, length: int, index: int, elemental: Exact = 1) -> int:
    length_bonus, index_bonus = 1 + LENGTH_BONUS * (length - 1), 1 + INDEX_BONUS * index
    return floor(stat * COLOUR_FACTORS[colour] * length * length_bonus * index_bonus * elemental)


def enemy_damage(base: int, turn: int, after_turn: int) -> int:
    return rounded(base * (1 + FURY_STEP * max(0, turn - after_turn)))


def elemental_factor(house: House, colour: Colour) -> Exact:
    return WEAKNESS if colour == house.weakness else RESISTANCE if colour == house.resistance else 1


def full_grip(tables: Tables, house: House, tier: Tier) -> int:
    return rounded(house.power * tier.grip * tables.duel.hp_turn_factor * house.turns)


def squad_power(powers: Powers) -> int:
    """What a house's required power is compared with: the mean of the four colours' blows."""
    return floor(sum(stat * COLOUR_FACTORS[c] for c, stat in powers.items()) / len(powers))


def attack_at(house: House, turn: int) -> tuple[str, int]:
    name, base = house.attack(turn)
    return name, enemy_damage(base, turn, house.turns)


def winnings(house: House, tier: Tier, *, is_first: bool, is_evening_pass: bool) -> Loot:
    base = house.loot
    bonus = (FIRST_WIN if is_first else 1) * (1 if is_evening_pass else REPLAY)
    return Loot(
        cash=rounded(base.cash * tier.gains * bonus),
        xp=rounded(base.xp * tier.gains),
        influence=rounded(base.influence * tier.gains),
        items=base.items if is_first or is_evening_pass else 0,
        stars=rounded(base.stars * tier.stars) if is_first else 0,
    )


def at_stake(tables: Tables, agency: Agency, house: int, tier: int) -> Loot:
    return winnings(
        tables.duel.houses[house],
        tables.duel.tiers[tier],
        is_first=(house, tier) not in agency.beaten,
        is_evening_pass=house not in agency.beaten_today,
    )


def start(now: Moment, agency: Agency, house: int, tier: int, ids: Sequence[int]) -> str:
    tables, rules = now.tables, now.tables.duel
    if house not in range(len(rules.houses)) or tier not in range(len(rules.tiers)):
        raise RefusedError(_("Choisissez une maison et un palier."))
    for place in rules.houses[house], rules.tiers[tier]:
        if agency.earned < place.earned:
            raise RefusedError(
                _("%(place)s s’ouvre à %(earned)s gagnés.")
                % {"place": place.name, "earned": books.money(place.earned)}
            )
    if (current := agency.duels.get(now.player)) and current.status == "playing":
        raise RefusedError(_("Terminez d’abord votre Passe en cours."))
    if agency.tally.get("duels_started", 0) >= rules.a_day:
        raise RefusedError(
            _("Votre agence a joué ses %(count)s Passes du jour.") % {"count": rules.a_day}
        )
    squad = artists.free_squad(agency, ids, rules.endurance)
    for artist in squad:
        artist.endurance -= rules.endurance
    books.count(agency, "duels_started")
    agency.duels[now.player] = Duel(
        house=house,
        tier=tier,
        squad=list(ids),
        powers=artists.powers(tables, squad),
        board=beads.deal(now, f"duel/{agency.key}/{agency.next_serial()}"),
        grip=full_grip(tables, rules.houses[house], rules.tiers[tier]),
        ambiance=rules.ambiance,
        deadline=now.seconds + IDLE_SECONDS,
    )
    return ""


def last_move(duel: Duel) -> float:
    return duel.deadline - IDLE_SECONDS


def turn_and_index(tables: Tables, duel: Duel) -> tuple[int, int]:
    turns_done, index = divmod(duel.step, tables.duel.chains_a_turn)
    return turns_done + 1, index


def blow(tables: Tables, duel: Duel, colour: Colour, length: int) -> int:
    elemental = elemental_factor(tables.duel.houses[duel.house], colour)
    index = turn_and_index(tables, duel)[1]
    return chain_damage(duel.powers[colour], colour, length, index, elemental)


def play(now: Moment, duel: Duel, chain: Sequence[int]) -> None:
    """One chain and, after a turn's last, the house's answer."""
    tables = now.tables
    colour = beads.colour_of(duel.board.beads, chain)
    turn, index = turn_and_index(tables, duel)
    duel.last_hit = blow(tables, duel, colour, len(chain))
    duel.grip = max(0, duel.grip - duel.last_hit)
    duel.step += 1
    duel.deadline = now.seconds + IDLE_SECONDS
    beads.clear(now, duel.board, chain)
    if not duel.grip:
        duel.status = "won"
    elif index + 1 == tables.duel.chains_a_turn:
        damage = attack_at(tables.duel.houses[duel.house], turn)[1]
        duel.ambiance = max(0, duel.ambiance - damage)
        duel.status = "playing" if duel.ambiance else "lost"


def _under_way(now: Moment, agency: Agency) -> Duel:
    duel = agency.duels.get(now.player)
    if not duel or duel.status != "playing":
        raise RefusedError(_("Cette Passe est déjà terminée."))
    return duel


def trace(now: Moment, agency: Agency, step: int, chain: Sequence[int]) -> str:
    duel = _under_way(now, agency)
    if step != duel.step:
        raise RefusedError(_("Ce tracé a déjà été joué : voici le plateau à jour."))
    play(now, duel, chain)
    if duel.status == "won":
        _pay(now, agency, duel)
    return ""


def _pay(now: Moment, agency: Agency, duel: Duel) -> None:
    house = f"house.{duel.house}"
    duel.loot = loot = at_stake(now.tables, agency, duel.house, duel.tier)
    agency.beaten = sorted({*agency.beaten, (duel.house, duel.tier)})
    agency.beaten_today = sorted({*agency.beaten_today, duel.house})
    books.reward(now, agency, loot, "duels", ("duel", house))
    books.count(agency, "duels")
    books.tell(now, agency, "duel_won", "success", house=house, loot=loot.model_dump())
    for artist in artists.still_here(agency, duel.squad):
        artists.give_xp(now.tables, agency, artist, loot.xp)


def give_up(now: Moment, agency: Agency) -> str:
    _under_way(now, agency).status = "lost"
    return ""
