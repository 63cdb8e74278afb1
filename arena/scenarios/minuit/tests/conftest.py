from arena.scenarios.registry import enabled_scenarios

# The rules are plain Python, but a disabled module opens no game.
STORED = ["test_live.py", "test_midnight.py", "test_pages.py", "test_real_time.py"]
collect_ignore = [] if "minuit" in enabled_scenarios() else STORED
