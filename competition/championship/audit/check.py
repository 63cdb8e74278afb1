"""Checking a draw file or an audit file. It uses no database."""

import json
from collections.abc import Iterator, Sequence

from pydantic import ValidationError

from arena.scenarios.contract import Options, Rules
from arena.scenarios.registry import enabled_scenarios
from competition import ipg
from competition.championship import bracket, draw
from competition.championship.audit.findings import AuditError, require
from competition.championship.audit.record import Draw, Games, Record
from competition.championship.audit.replay import GroupReplay


def read_record(content: bytes) -> Record:
    try:
        return Record.model_validate(json.loads(content))
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"])) or "format"
        problem = f"le champ « {where} » est absent, inconnu ou invalide"
    except json.JSONDecodeError as error:
        problem = f"son JSON est illisible à la ligne {error.lineno}"
    except (ValueError, RecursionError):
        problem = "il n’est pas écrit en JSON"
    raise AuditError(
        f"Ce n’est pas un fichier d’audit : {problem}. Téléchargez-le à nouveau depuis la page "
        "publique du concours."
    )


def check(record: Record) -> Iterator[str]:
    """Yield each thing proven. Raises AuditError at the first that is not."""
    require(len(set(record.teams)) == len(record.teams), "Deux équipes portent le même nom.")
    games = record.games
    rules = _rules(record, games) if games else None
    field, previous_seed = set(record.teams), record.fingerprints.draws
    field -= _withdrawn(record, 0, field)
    for number, made in enumerate(record.draws, 1):
        name = bracket.stage_name(number, is_final=made.qualifiers is None)
        drawn = {team for group in made.groups for team in group}
        require(
            draw.fingerprint(made.seed) == previous_seed,
            f"{name} : la graine du tirage n’est pas celle que l’empreinte annonçait.",
        )
        # With no results, a later stage's field is only known to come from the one before.
        require(
            drawn and (drawn == field if games or number == 1 else drawn < field),
            f"{name} : les équipes tirées au sort ne sont pas celles qui devaient jouer.",
        )
        layout = bracket.Layout(len(drawn), record.group_size)
        _check_draw(name, made, layout, drawn, is_last=number == len(record.draws))
        yield f"{name} : tirage conforme (équipes : {len(drawn)}, groupes : {layout.groups})."
        field, previous_seed = drawn, made.seed
        withdrawn = _withdrawn(record, number, drawn)
        if games and rules:
            orders = list(_play_stage(rules, games, number, made, layout, withdrawn))
            yield f"{name} : {games.rounds} tours rejoués par groupe, résultats et IPG identiques."
            if made.qualifiers:
                field = {team for order in orders for team in order[: made.qualifiers]}
                require(number < len(record.draws), "Le fichier s’arrête avant la finale.")
            else:
                require(
                    games.podium == orders[0][: bracket.PODIUM],
                    "Le podium n’est pas celui que donne la finale.",
                )
                places = (f"{place}. {team}" for place, team in enumerate(games.podium, 1))
                yield f"Qualifications et podium conformes : {' ; '.join(places)}."
    require(
        all(0 <= each.stage <= len(record.draws) for each in record.withdrawals),
        "Un retrait porte sur une étape qui n’existe pas.",
    )


def _withdrawn(record: Record, stage: int, field: set[str]) -> set[str]:
    withdrawn = {each.team for each in record.withdrawals if each.stage == stage}
    require(withdrawn <= field, "Un retrait porte sur une équipe qui n’était pas en lice.")
    return withdrawn


def _check_draw(
    name: str, made: Draw, layout: bracket.Layout, teams: set[str], *, is_last: bool
) -> None:
    require(
        made.groups == draw.deal(made.seed, teams, layout.groups),
        f"{name} : les groupes ne sont pas ceux que donne la graine.",
    )
    require(
        (made.qualifiers is None and is_last)
        if layout.is_final
        else 1 <= (made.qualifiers or 0) < layout.largest,
        f"{name} : le nombre d’équipes qualifiées ne respecte pas le règlement.",
    )


def _rules(record: Record, games: Games) -> Rules:
    require(
        draw.fingerprint(games.seed) == record.fingerprints.games,
        "La graine des parties n’est pas celle que l’empreinte annonçait.",
    )
    require(
        draw.fingerprint(games.parameters) == record.fingerprints.scenario,
        "Le scénario n’est pas celui que l’empreinte annonçait.",
    )
    require(
        games.weights.keys() == ipg.WEIGHTS.keys(), "Les poids ne sont pas ceux des dimensions."
    )
    require(len(games.stages) == len(record.draws), "Il n’y a pas autant d’étapes que de tirages.")
    if not (manifest := enabled_scenarios().get(games.scenario)):
        raise AuditError(f"Installez ou activez le scénario « {games.scenario} » pour le rejouer.")
    try:
        rules = manifest.rules(json.loads(games.parameters), Options(games.level))
    except (ValueError, LookupError, TypeError, RecursionError):
        raise AuditError(
            "Cette version de Business Arena ne lit pas ce scénario. "
            "Vérifiez ce fichier avec celle qui l’a produit."
        ) from None
    require(games.level <= len(rules.level_names), "Ce scénario ne propose pas ce niveau.")
    return rules


def _play_stage(
    rules: Rules, games: Games, number: int, made: Draw, layout: bracket.Layout, withdrawn: set[str]
) -> Iterator[Sequence[str]]:
    """Each group's order of merit."""
    name = bracket.stage_name(number, is_final=layout.is_final)
    seed, played = int(draw.game_seed(games.seed, number), 16), games.stages[number - 1]
    require(
        [len(rounds) for rounds in played] == [games.rounds] * layout.groups,
        f"{name} : chaque groupe doit avoir joué {games.rounds} tours.",
    )
    for group, (teams, rounds) in enumerate(zip(made.groups, played, strict=True), 1):
        replay = GroupReplay(rules, seed, teams, layout.companies, games.weights)
        for round_number, stated in enumerate(rounds, 1):
            try:
                ranks = replay.play(stated)
            except AuditError as error:
                raise AuditError(f"{name}, groupe {group}, tour {round_number} : {error}") from None
        yield bracket.order_of_merit(teams, ranks, withdrawn)
