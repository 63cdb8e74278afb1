from arena.scenarios.registry import enabled_scenarios

# The rules are plain Python, but a disabled module opens no game.
collect_ignore = [] if "minuit" in enabled_scenarios() else ["test_live.py", "test_pages.py"]
