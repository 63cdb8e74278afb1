from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from arena.engine.accounting.calendar import PERIOD_DAYS
from arena.engine.inputs.dilemmas import ANSWER
from arena.engine.inputs.levers import Value
from arena.engine.worlds import draw_world
from arena.exports.fec import write_fec
from arena.exports.workbook import write_workbook
from arena.scenarios.contract import Manifest, Options, Rules
from arena.scenarios.economy import RIVALS, is_on_engine, on_engine
from arena.scenarios.registry import enabled_scenarios
from competition.simulation.decisions_file import read_decisions
from competition.simulation.game import PLAYER, play_game
from competition.simulation.printout import as_json, as_table

RANGES = {"companies": (2, 12), "rounds": (1, 12)}
WORLDS, STRENGTHS = ("new", "reference"), ("gentle", "strong")


class Command(BaseCommand):
    help = _(
        "Joue une partie entière, sans base de données\u00a0: le plan suggéré contre des robots."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add(
            "scenario",
            help=_("parmi\u00a0: %(enabled_scenarios)s")
            % {"enabled_scenarios": ", ".join(enabled_scenarios())},
        )
        add("--seed", type=int, default=1, metavar="N", help=_("graine du monde et du hasard (1)"))
        add(
            "--world",
            choices=WORLDS,
            default="new",
            help=_("tiré de la graine, ou de référence (new)"),
        )
        add("--bots", choices=STRENGTHS, help=_("force des robots (strong dès le niveau 3)"))
        add("--companies", type=int, default=3, metavar="N", help=_("nombre d’entreprises (3)"))
        add("--level", type=int, default=1, metavar="N", help=_("niveau (1)"))
        add(
            "--period",
            choices=PERIOD_DAYS,
            help=_("durée d’un tour (celle du scénario, ou quarter)"),
        )
        add("--rounds", type=int, metavar="N", help=_("nombre de tours (celui du scénario)"))
        add("--vat", action="store_true", help=_("joue avec la TVA"))
        add("--decisions", type=Path, metavar=_("FICHIER"), help=_("liste JSON, un objet par tour"))
        add("--fec", type=Path, metavar=_("FICHIER"), help=_("écrit votre journal au format FEC"))
        add("--xlsx", type=Path, metavar=_("FICHIER"), help=_("écrit vos comptes dans un classeur"))
        add("--json", action="store_true", help=_("affiche du JSON au lieu du tableau"))

    def handle(self, *args: Any, **options: Any) -> None:
        manifest = _manifest(options["scenario"])
        if options["rounds"] is None:
            options["rounds"] = manifest.rounds
        # A period that a scenario imposes for its books' dates alone is not the default here.
        period = (
            options["period"] or (is_on_engine(manifest) and manifest.fixed_period) or "quarter"
        )
        for name, (low, high) in RANGES.items():
            if not low <= options[name] <= high:
                raise CommandError(
                    _("--%(name)s\u00a0: choisissez un nombre entre %(low)s et %(high)s.")
                    % {"name": name, "low": low, "high": high}
                )
        files = [options[name].resolve() for name in ("decisions", "fec", "xlsx") if options[name]]
        if len(set(files)) < len(files):
            raise CommandError(_("Donnez des fichiers différents à --decisions, --fec et --xlsx."))
        rules = _rules(
            manifest,
            Options(options["level"], period, options["vat"]),
            options["bots"],
        )
        if options["world"] == "new" and (economy := on_engine(rules)):
            rules = economy.in_world(draw_world(economy.reference, options["seed"]))
        game = play_game(
            rules,
            seed=options["seed"],
            companies=options["companies"],
            rounds=options["rounds"],
            overrides=_overrides(rules, options["decisions"], options["rounds"]),
        )
        if options["fec"]:
            _save(options["fec"], write_fec(game.entries, rules).encode())
        if options["xlsx"]:
            periods = [
                (_("Tour %(number)s") % {"number": n}, own.accounts)
                for n, (own, *__) in enumerate(game.rounds, 1)
            ]
            _save(options["xlsx"], write_workbook(PLAYER, periods, game.entries, rules))
        self.stdout.write(as_json(game) if options["json"] else as_table(game))


def _manifest(key: str) -> Manifest:
    scenarios = enabled_scenarios()
    manifest = scenarios.get(key.lower())
    if manifest is None:
        raise CommandError(
            _("Scénario «\u00a0%(key)s\u00a0» inconnu. Choisissez parmi\u00a0: %(scenarios)s.")
            % {"key": key, "scenarios": ", ".join(scenarios)}
        )
    return manifest


def _rules(manifest: Manifest, options: Options, strength: str | None) -> Rules:
    plain = manifest.rules(manifest.parameters(), Options())
    levels = len(plain.level_names)
    if not 1 <= options.level <= levels:
        raise CommandError(
            _("--level : choisissez un nombre entre 1 et %(levels)s.") % {"levels": levels}
        )
    if strength and not on_engine(plain):
        raise CommandError(_("Les robots de ce scénario n’ont qu’une force : retirez --bots."))
    chosen = {"chosen": {RIVALS.key: strength}} if strength else {}
    return manifest.rules(manifest.parameters() | chosen, options)


def _overrides(rules: Rules, path: Path | None, rounds: int) -> list[dict[str, Value]]:
    if path is None:
        return []
    if not (economy := on_engine(rules)):
        raise CommandError(_("Ce scénario n’a pas de leviers\u00a0: il se joue sans --decisions."))
    decisions = read_decisions(path, economy.setup.controls, rounds)
    for number, decision in enumerate(decisions, 1):
        if ANSWER in decision and number not in economy.setup.dilemma_keys:
            raise CommandError(
                _("Tour %(number)s, champ «\u00a0%(field)s\u00a0». %(fault)s")
                % {"number": number, "field": ANSWER, "fault": _("Ce tour n’a pas d’offre.")}
            )
    return decisions


def _save(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError:
        raise CommandError(
            _(
                "Impossible d’écrire «\u00a0%(path)s\u00a0»\u00a0: vérifiez que son dossier "
                "existe, que vous pouvez y écrire et que le fichier n’est pas ouvert ailleurs."
            )
            % {"path": path}
        ) from None
