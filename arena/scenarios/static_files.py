from typing import Any

from django.contrib.staticfiles.finders import AppDirectoriesFinder

from arena.scenarios.settings import SCENARIO_APPS


class ScenarioFinder(AppDirectoriesFinder):
    """Serves the `static` folder of each scenario module, and of no other app."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.apps = [name for name in self.apps if name in SCENARIO_APPS]
        self.storages = {name: self.storages[name] for name in self.apps}
