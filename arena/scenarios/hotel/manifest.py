from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from arena.scenarios.contract import Scenery
from arena.scenarios.hotel import promises
from arena.scenarios.small_business import small_business

MANIFEST = replace(
    small_business(
        "hotel",
        _("L’Hôtel"),
        _("Dirigez un hôtel de bord de mer\u00a0: saisons, plateformes, occupation et RevPAR."),
        accent="teal",
        peak=promises.summer_pays_for_winter,
        lesson=promises.platforms_are_a_decision,
    ),
    scenery=Scenery({"services": "scenes/lodging.html"}, cover="scenes/lodging.html"),
)
