from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from arena.scenarios.contract import Scenery
from arena.scenarios.shop import promises
from arena.scenarios.small_business import small_business

MANIFEST = replace(
    small_business(
        "shop",
        _("La Boutique"),
        _("Tenez un magasin de décoration\u00a0: achats, taux de marque, Noël et soldes."),
        accent="violet",
        peak=promises.christmas_makes_the_year,
        lesson=promises.buying_is_a_decision,
    ),
    scenery=Scenery(cover="scenes/store.html"),
)
