from django.apps import AppConfig

from common import languages


class ProjectConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        if code := languages.SPOKEN.get():  # A command's, which Django could not load until now.
            languages.speak(code)
