"""Checking a draw file or an audit file. It uses no database."""

import json
from collections.abc import Iterator, Sequence
from math import isclose

from django.utils.translation import gettext as _

from arena.economy.world import FAMILY_NAMES
from arena.engine.worlds import draw_world
from arena.scenarios.contract import Capability, Rules
from arena.scenarios.economy import on_engine
from arena.scenarios.registry import enabled_scenarios
from common.wording import one_by_one
from competition import ipg
from competition.championship import bracket, draw
from competition.championship.audit import engines, times
from competition.championship.audit.findings import AuditError, require
from competition.championship.audit.record import AuditRecord, Draw, Games
from competition.championship.audit.replay import GroupReplay
from competition.championship.organising import options_of


def check(record: AuditRecord, *, is_sealed: bool) -> Iterator[str]:
    """Yield each thing proven, then the verdict. Raises AuditError at the first that is not.

    A file `is_sealed` if its digest was found to be the podium's."""
    require(len(set(record.teams)) == len(record.teams), _("Deux équipes portent le même nom."))
    games = record.games
    rules = _rules(record, games) if games else None
    _check_withdrawals(record)
    field, previous_seed = set(record.teams), record.fingerprints.draws
    field -= _withdrawn(record, 0, field)
    for number, made in enumerate(record.draws, 1):
        name = bracket.stage_name(number, is_final=made.qualifiers is None)
        drawn = {team for group in made.groups for team in group}
        require(
            draw.fingerprint(made.seed) == previous_seed,
            _("%(name)s\u00a0: la graine du tirage n’est pas celle que l’empreinte annonçait.")
            % {"name": name},
        )
        # With no results, a later stage's field is only known to come from the one before.
        require(
            drawn and (drawn == field if games or number == 1 else drawn < field),
            _("%(name)s\u00a0: les équipes tirées au sort ne sont pas celles qui devaient jouer.")
            % {"name": name},
        )
        layout = bracket.Layout(len(drawn), record.group_size)
        _check_draw(name, made, layout, drawn, is_last=number == len(record.draws))
        yield _(
            "%(name)s\u00a0: tirage conforme (équipes\u00a0: %(count)s, groupes\u00a0: %(groups)s)."
        ) % {"name": name, "count": len(drawn), "groups": layout.groups}
        withdrawn = _withdrawn(record, number, drawn)
        field, previous_seed = drawn, made.seed
        if games and rules:
            staged = _in_world_of_stage(rules, games, number)
            orders, is_replayed = _play_stage(record, staged, number, layout, withdrawn)
            if is_replayed and (economy := on_engine(staged)) and (world := economy.setup.world):
                yield _(
                    "%(name)s\u00a0: tous les groupes ont joué dans le monde que donne la graine "
                    "(«\u00a0%(family)s\u00a0»)."
                ) % {"name": name, "family": FAMILY_NAMES[world.family]}
            yield (
                _(
                    "%(name)s\u00a0: %(rounds)s tours rejoués par groupe, résultats et IPG "
                    "identiques."
                )
                % {"name": name, "rounds": games.rounds}
                if is_replayed
                else _(
                    "%(name)s\u00a0: dates, leviers, IPG et rangs conformes aux résultats indiqués."
                )
                % {"name": name}
            )
            if made.qualifiers:
                field = {team for order in orders for team in order[: made.qualifiers]}
                require(number < len(record.draws), _("Le fichier s’arrête avant la finale."))
            else:
                require(
                    games.podium == orders[0][: bracket.PODIUM],
                    _("Le podium n’est pas celui que donne la finale."),
                )
                places = (f"{place}. {team}" for place, team in enumerate(games.podium, 1))
                yield _("Qualifications et podium conformes\u00a0: %(places)s.") % {
                    "places": one_by_one(places)
                }
    if is_sealed:
        yield _("L’empreinte est celle que vous avez donnée\u00a0: le contenu n’a pas été modifié.")
    elif games:
        yield (
            _(
                "Empreinte non comparée\u00a0: le titre, les heures, les retraits et la Maîtrise "
                "sont cohérents, mais elle seule les garantit. Ajoutez --digest, suivi de celle du "
                "podium."
            )
        )
    yield from _verdict(games, rules)


def _verdict(games: Games | None, rules: Rules | None) -> list[str]:
    if not (games and rules):
        return [_("Les tirages sont conformes.")]
    if left := list(engines.what_is_left(games, rules)):
        return [*left, _("Vérification partielle\u00a0: ce qui a pu être vérifié est conforme.")]
    return [_("Tout est conforme.")]


def _check_withdrawals(record: AuditRecord) -> None:
    teams = [each.team for each in record.withdrawals]
    require(len(set(teams)) == len(teams), _("Une équipe est retirée deux fois."))
    for each in record.withdrawals:
        require(
            0 <= each.stage <= len(record.draws),
            _("Un retrait porte sur une étape qui n’existe pas."),
        )
        times.check_withdrawal(record, each)


def _withdrawn(record: AuditRecord, stage: int, field: set[str]) -> set[str]:
    withdrawn = {each.team for each in record.withdrawals if each.stage == stage}
    require(withdrawn <= field, _("Un retrait porte sur une équipe qui n’était pas en lice."))
    require(withdrawn < field, _("Les retraits ne laissent aucune équipe en lice."))
    return withdrawn


def _check_draw(
    name: str, made: Draw, layout: bracket.Layout, teams: set[str], *, is_last: bool
) -> None:
    require(
        made.groups == draw.deal(made.seed, teams, layout.groups),
        _("%(name)s\u00a0: les groupes ne sont pas ceux que donne la graine.") % {"name": name},
    )
    require(
        (made.qualifiers is None and is_last)
        if layout.is_final
        else 1 <= (made.qualifiers or 0) < layout.largest,
        _("%(name)s\u00a0: le nombre d’équipes qualifiées ne respecte pas le règlement.")
        % {"name": name},
    )


def _rules(record: AuditRecord, games: Games) -> Rules:
    require(
        draw.fingerprint(games.seed) == record.fingerprints.games,
        _("La graine des parties n’est pas celle que l’empreinte annonçait."),
    )
    require(
        draw.fingerprint(games.parameters) == record.fingerprints.scenario,
        _("Le scénario n’est pas celui que l’empreinte annonçait."),
    )
    require(
        games.weights.keys() == ipg.WEIGHTS.keys()
        and min(games.weights.values()) >= 0
        and isclose(sum(games.weights.values()), 100),
        _("Les poids de l’IPG ne sont pas des parts des six dimensions, pour un total de 100."),
    )
    require(
        len(games.stages) == len(record.draws), _("Il n’y a pas autant d’étapes que de tirages.")
    )
    if not (manifest := enabled_scenarios().get(games.scenario)):
        raise AuditError(
            _("Installez ou activez le scénario «\u00a0%(scenario)s\u00a0» pour le rejouer.")
            % {"scenario": games.scenario}
        )
    require(
        Capability.CHAMPIONSHIP in manifest.capabilities,
        _("Ce scénario ne se joue pas en concours."),
    )
    try:
        rules = manifest.rules(json.loads(games.parameters), options_of(manifest, games.level))
    except (ValueError, LookupError, TypeError, RecursionError):
        raise AuditError(
            _(
                "Cette version de Business Arena ne lit pas ce scénario. Vérifiez ce fichier avec "
                "celle qui l’a produit."
            )
        ) from None
    require(games.level <= len(rules.level_names), _("Ce scénario ne propose pas ce niveau."))
    engines.check_engines(games, rules)
    return rules


def _stage_seed(games: Games, number: int) -> int:
    return int(draw.game_seed(games.seed, number), 16)


def _in_world_of_stage(rules: Rules, games: Games, number: int) -> Rules:
    """The file states no world: it follows from the seed and the scenario, both sealed."""
    if not (economy := on_engine(rules)):
        return rules
    return economy.in_world(draw_world(economy.reference, _stage_seed(games, number)))


def _play_stage(
    record: AuditRecord, rules: Rules, number: int, layout: bracket.Layout, withdrawn: set[str]
) -> tuple[list[Sequence[str]], bool]:
    """Each group's order of merit, and whether every round was played again."""
    games, name = record.games, bracket.stage_name(number, is_final=layout.is_final)
    assert games
    seed, played = _stage_seed(games, number), games.stages[number - 1]
    require(
        [len(rounds) for rounds in played] == [games.rounds] * layout.groups,
        _("%(name)s\u00a0: chaque groupe doit avoir joué %(rounds)s tours.")
        % {"name": name, "rounds": games.rounds},
    )
    start, drawn = times.stage_start(record, number), record.draws[number - 1].groups
    orders: list[Sequence[str]] = []
    is_replayed = True
    for group, (teams, rounds) in enumerate(zip(drawn, played, strict=True), 1):
        replay = GroupReplay(rules, seed, teams, layout.companies, games.weights)
        for index, stated in enumerate(rounds):
            try:
                times.check_round(stated, rounds[index - 1].closed_at if index else start)
                ranks = replay.play(stated)
            except AuditError as error:
                raise AuditError(
                    _("%(name)s, groupe %(group)s, tour %(number)s\u00a0: %(error)s")
                    % {"name": name, "group": group, "number": index + 1, "error": error}
                ) from None
        orders.append(bracket.order_of_merit(teams, ranks, withdrawn))
        is_replayed &= replay.rounds_replayed == games.rounds
    return orders, is_replayed
