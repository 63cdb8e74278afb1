"""The peer of the throughput benchmark: the least that oTree needs for a group game."""

SESSION_CONFIGS = [{"name": "market", "app_sequence": ["market"], "num_demo_participants": 8}]
SESSION_CONFIG_DEFAULTS = {"real_world_currency_per_point": 1, "participation_fee": 0}
LANGUAGE_CODE = "fr"
REAL_WORLD_CURRENCY_CODE = "EUR"
SECRET_KEY = "benchmark"
ADMIN_USERNAME = "admin"
