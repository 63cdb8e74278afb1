from arena.scenarios.calibration.story import cash_crisis
from arena.scenarios.consultancy import promises
from arena.scenarios.small_business import small_business

MANIFEST = small_business(
    "consultancy",
    "Le Cabinet",
    "Dirigez un cabinet de conseil : recrutements, taux d’activité et clients qui paient tard.",
    accent="blue",
    peak=cash_crisis,
    lesson=promises.hiring_is_a_decision,
)
