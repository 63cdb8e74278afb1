from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from arena.scenarios.calibration.story import cash_crisis
from arena.scenarios.consultancy import promises
from arena.scenarios.contract import Scenery
from arena.scenarios.small_business import small_business

MANIFEST = replace(
    small_business(
        "consultancy",
        _("Le Cabinet"),
        _(
            "Dirigez un cabinet de conseil\u00a0: recrutements, taux d’activité et clients qui "
            "paient tard."
        ),
        accent="blue",
        peak=cash_crisis,
        lesson=promises.hiring_is_a_decision,
    ),
    scenery=Scenery(cover="scenes/office.html"),
)
