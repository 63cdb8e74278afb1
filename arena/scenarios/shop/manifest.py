from arena.scenarios.shop import promises
from arena.scenarios.small_business import small_business

MANIFEST = small_business(
    "shop",
    "La Boutique",
    "Tenez un magasin de décoration : achats, taux de marque, Noël et soldes.",
    accent="violet",
    peak=promises.christmas_makes_the_year,
    lesson=promises.buying_is_a_decision,
)
