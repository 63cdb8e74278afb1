"""Taking an entry out of a scenario, with all that could not stay without it."""

from copy import deepcopy

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.scenarios.economy_facts import facts_about
from arena.scenarios.formulas import typeset
from common.refusals import RefusedError
from common.wording import quoted
from dashboard.editor.checks.formula_checks import names_in
from dashboard.editor.structure.places import Place
from dashboard.editor.structure.texts import entries_of, texts_in

# The decision that chooses among each of these collections.
_LEVERS = {"suppliers": "supplier", "insurance": "insurance"}
# The lines that a situation can lose, and how many it must keep.
_SPARE_LINES = {
    "causes": (gettext_lazy("l’affirmation"), "text", 4),
    "figures": (gettext_lazy("le calcul"), "question", 1),
    "other_needs": (gettext_lazy("la question"), "question", 0),
}
_DEFINING = ("let", "vary")


class Removal:
    """`scenario` is what would be left, and `consequences` what else has changed in it."""

    def __init__(self, entry: Place) -> None:
        assert entry.parent
        if len(entry.parent.value) == 1:
            raise RefusedError(
                typeset(
                    _("%(parent)s : il en faut au moins une ligne.")
                    % {"parent": entry.parent.label}
                )
            )
        self.entry, self._root = entry, Place.root(entry.scenario)
        self.scenario = deepcopy(entry.scenario)
        self.consequences: list[str] = []
        part, key = str(entry.path[0]), str(entry.path[1])
        del self.scenario[part][entry.path[1]]
        if part == "segments":
            self._leave_market(key)
            self._withdraw_offers(key)
        if _LEVERS.get(part) in self.scenario["levers"]:
            self._choose_another(_LEVERS[part], key)
        self._uninsure()
        if lost := facts_about(part, key):
            for situation in self._root.child("situations").children():
                self._do_without(situation, lost)

    def mentions(self) -> list[Place]:
        """The entries whose texts would still name it. Only their author can reword them."""
        if self.entry.path[0] not in ("segments", *_LEVERS):
            return []
        name = self.entry.label.casefold()
        root = Place.root(self.scenario)
        return [
            entry
            for part in ("story", "open_play", "events", "situations", "dilemmas")
            for entry in entries_of(root.child(part))
            if any(name in text.value.casefold() for text in texts_in(entry))
        ]

    def _say(self, sentence: str) -> None:
        self.consequences.append(typeset(sentence))

    def _leave_market(self, segment: str) -> None:
        for family in self.scenario.get("worlds", {}).values():
            family.get("segments", {}).pop(segment, None)
        product, others = self.entry.value.get("product"), self.scenario["segments"].values()
        if product and all(each.get("product") != product for each in others):
            name = self._root.at("products", product).label
            self._say(_("Plus aucune clientèle n’achètera « %(name)s ».") % {"name": name})
        for place in self._root.child("events").children():
            event = self.scenario["events"][place.path[-1]]
            effects = event.get("modifiers", {})
            kept = {key: effects[key] for key in effects if key.partition(".")[2] != segment}
            if kept == effects:
                continue
            if kept or event.get("loss") or event.get("departures"):
                event["modifiers"] = kept
                self._say(
                    _("L’événement « %(place)s » perdra son effet sur cette clientèle.")
                    % {"place": place.label}
                )
            else:
                del self.scenario["events"][place.path[-1]]
                self._say(
                    _("L’événement « %(place)s » n’a pas d’autre cible : il sera retiré.")
                    % {"place": place.label}
                )

    def _withdraw_offers(self, segment: str) -> None:
        for place in self._root.child("dilemmas").children():
            effects = place.value["sequel"].get("modifiers", {})
            if segment in (place.value.get("segment"), *(key.partition(".")[2] for key in effects)):
                del self.scenario["dilemmas"][place.path[-1]]
                self._say(
                    _("L’offre « %(offer)s » concerne cette clientèle : elle sera retirée.")
                    % {"offer": place.label}
                )

    def _choose_another(self, lever: str, gone: str) -> None:
        settings, part = self.scenario["levers"][lever], str(self.entry.path[0])
        was_default = settings.get("neutral") == gone
        if was_default:
            settings["neutral"] = next(iter(self.scenario[part]))
        instead = quoted(self._root.at(part, settings["neutral"]).label)
        if was_default:
            self._say(
                _("Le choix par défaut des équipes deviendra %(instead)s.") % {"instead": instead}
            )
        plans = {_("Le plan suggéré"): self.scenario["suggested"]}
        players = [
            (
                _("Le robot « %(companies)s »") % {"companies": bot["companies"][0]},
                bot.get("levers", {}),
            )
            for bot in self.scenario["bots"].values()
        ]
        for who, plan in (*plans.items(), *players):
            if plan.get(lever) == gone:
                del plan[lever]
                self._say(
                    _("%(who)s choisira %(instead)s à la place.") % {"who": who, "instead": instead}
                )

    def _uninsure(self) -> None:
        for key, policy in self.scenario["insurance"].items():
            covered = [event for event in policy["events"] if event in self.scenario["events"]]
            if covered != policy["events"]:
                policy["events"] = covered
                name = self._root.at("insurance", key).label
                self._say(
                    _("L’assurance « %(name)s » aura un risque de moins à couvrir.")
                    % {"name": name}
                )

    def _do_without(self, situation: Place, facts: set[str]) -> None:
        lost = set(facts)
        defined = [d for part in _DEFINING for d in situation.child(part).children()]
        definitions = {str(d.path[-1]): names_in(d) for d in defined}
        while more := {name for name, used in definitions.items() if used & lost} - lost:
            lost |= more
        spared = {
            part: [line for line in situation.child(part).children() if names_in(line) & lost]
            for part in _SPARE_LINES
        }
        core = (each for each in situation.children() if each.path[-1] not in (*_DEFINING, *spared))
        is_too_short = any(
            lines and len(situation.value[part]) - len(lines) < _SPARE_LINES[part][2]
            for part, lines in spared.items()
        )
        key, title = (
            situation.path[-1],
            _("La situation « %(situation)s »") % {"situation": situation.label},
        )
        if is_too_short or any(names_in(each) & lost for each in core):
            del self.scenario["situations"][key]
            number = situation.value.get("round")
            self._say(
                _(
                    "%(title)s, notée au tour %(number)s, repose sur ses chiffres : elle sera "
                    "retirée."
                )
                % {"title": title, "number": number}
                if number
                else _("%(title)s repose sur ses chiffres : elle sera retirée.") % {"title": title}
            )
            return
        left = self.scenario["situations"][key]
        for group, name in (each.path[-2:] for each in defined if each.path[-1] in lost):
            del left[group][name]
        for part, lines in spared.items():
            what, field, __ = _SPARE_LINES[part]
            for line in reversed(lines):
                del left[part][line.path[-1]]
                self._say(
                    _("%(title)s perdra %(what)s « %(text)s »")
                    % {"title": title, "what": what, "text": line.child(field).as_read}
                )
