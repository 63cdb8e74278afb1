"""The shapes that stand for a team: each is one path on a grid of 24, filled even-odd."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Emblem(NamedTuple):
    label: "StrOrPromise"
    path: str


EMBLEMS = {
    "star": Emblem(
        _("Étoile"), "M12 1l3.2 7.1 7.8.9-5.8 5.2 1.6 7.6L12 18l-6.8 3.8 1.6-7.6L1 9l7.8-.9z"
    ),
    "bolt": Emblem(_("Éclair"), "M14.5 1L4 14h6.5L9 23 20 9.5h-6.8z"),
    "rocket": Emblem(
        _("Fusée"),
        "M12 0c4 3 5 7 4.5 12l3.5 4v4l-5-2H9l-5 2v-4l3.5-4C7 7 8 3 12 0zm0 6a2.2 2.2 0 1 0 .01 0z"
        "M9.5 19.5h5L12 24z",
    ),
    "fox": Emblem(
        _("Renard"),
        "M2 2l7 5h6l7-5v11L12 23 2 13zm5.5 9.5a1.6 1.6 0 1 0 .01 0zm9 0a1.6 1.6 0 1 0 .01 0z"
        "M10 17.5h4l-2 2.5z",
    ),
    "crown": Emblem(_("Couronne"), "M1 6l6 5 5-8 5 8 6-5-2.5 11h-17zm2.5 12.5h17V21h-17z"),
    "leaf": Emblem(_("Feuille"), "M22 2c1 13-5 20-15 17l9-10-11 9-2 4-1.5-1L4 16C1 7 9 2 22 2z"),
    "flame": Emblem(
        _("Flamme"),
        "M12 0c1 5 8.5 8 8.5 15a8.5 8.5 0 0 1-17 0c0-3 1.5-5.5 3.5-7 0 2 1 3 2 3 0-4 0-8 3-11z"
        "m0 13c-1 2-3.3 3-3.3 5.2a3.3 3.3 0 0 0 6.6 0C15.3 16 13 15 12 13z",
    ),
    "gem": Emblem(_("Diamant"), "M6 3h12l5 6H1zM1 10.5h6L11 22zm7.6 0h6.8L12 21zm8.4 0h6L13 22z"),
    "mountain": Emblem(
        _("Montagne"),
        "M0 21L9 4l5.5 10 3-4L24 21zM9 8l-2.3 4.5L9 11.5l2.3 1zM19 2a2.5 2.5 0 1 0 .01 0z",
    ),
    "owl": Emblem(
        _("Hibou"),
        "M3 1l5 3h8l5-3v13a9 9 0 0 1-18 0zm5 6a3.3 3.3 0 1 0 .01 0zm8 0a3.3 3.3 0 1 0 .01 0z"
        "M8 9a1.3 1.3 0 1 0 .01 0zm8 0a1.3 1.3 0 1 0 .01 0zm-6 5.5h4l-2 3.5z",
    ),
    "moon": Emblem(
        _("Lune"), "M11 2a10 10 0 1 0 11 12A8.5 8.5 0 0 1 11 2zm7 0l1 3 3 1-3 1-1 3-1-3-3-1 3-1z"
    ),
    "sail": Emblem(_("Voilier"), "M12 0c6 4 8 10 8 15h-8zm-1.5 4v11H3zM1 17h22l-4 5H5z"),
    "heart": Emblem(_("Cœur"), "M12 22L3 13a6 6 0 0 1 9-8 6 6 0 0 1 9 8z"),
    "cat": Emblem(
        _("Chat"),
        "M3 2l6 4h6l6-4 1 11c0 12-20 12-20 0zm5 8.5a1.4 2 0 1 0 .01 0zm8 0a1.4 2 0 1 0 .01 0z"
        "M10.2 16h3.6L12 18z",
    ),
    "bird": Emblem(
        _("Oiseau"), "M1 3l12 7 2-5h5l4 3-3.5 1C21 16 15 19 9 18l-7 4 3-7 3-1C4 12 2 8 1 3z"
    ),
    "fish": Emblem(
        _("Poisson"), "M0 6l6 4c5-8 14-6 18 2-4 8-13 10-18 2l-6 4 2-6zm18 3a1.5 1.5 0 1 0 .01 0z"
    ),
    "planet": Emblem(
        _("Planète"),
        "M4.2 14A8 8 0 0 1 18.5 7.4zm1.7 3.2L20 10.8a8 8 0 0 1-14.1 6.4z"
        "M0 17.2L23.3 6.4l.4 1.2L.5 18.4z",
    ),
    "ghost": Emblem(
        _("Fantôme"),
        "M3 11a9 9 0 0 1 18 0v12l-4.5-3-4.5 3-4.5-3L3 23zm5.5-3a1.7 2.3 0 1 0 .01 0z"
        "m7 0a1.7 2.3 0 1 0 .01 0z",
    ),
}
# A company that the computer runs wears one of these, which no team may take.
MACHINE_EMBLEMS = {
    "rings": Emblem(
        _("Cible"), "M12 1a11 11 0 1 0 .01 0zm0 3.5a7.5 7.5 0 1 0 .01 0zm0 3.5a4 4 0 1 0 .01 0z"
    ),
    "chevrons": Emblem(_("Chevrons"), "M2 2l10 6 10-6v6l-10 6L2 8zm0 9l10 6 10-6v6l-10 6-10-6z"),
    "lozenge": Emblem(_("Losange"), "M12 0l12 12-12 12L0 12zm0 7l-5 5 5 5 5-5z"),
    "bars": Emblem(_("Colonnes"), "M2 14h5.5v8H2zm7.3-6h5.5v14H9.3zm7.2-6H22v20h-5.5z"),
    "hexagon": Emblem(_("Hexagone"), "M12 0l10.5 6v12L12 24 1.5 18V6zm0 7.5a4.5 4.5 0 1 0 .01 0z"),
    "pinwheel": Emblem(_("Moulin"), "M11 11V0L3 11zm2 0h11L13 3zm0 2v11l8-11zm-2 0H0l11 8z"),
    "pyramid": Emblem(_("Pyramide"), "M12 1l4 7H8zM7 10h10l2.8 5H4.2zM3 17h18l3 5H0z"),
}
ALL_EMBLEMS = EMBLEMS | MACHINE_EMBLEMS
