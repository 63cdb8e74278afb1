from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate

from common import languages


class ProjectConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        if code := languages.SPOKEN.get():  # A command's, which Django could not load until now.
            languages.speak(code)

        from arena.extensions import PANELS, Panel
        from config.laptop.web.access import for_the_owner, reminder_to_let_in, way_to_let_in
        from config.upgrades import back_up_before_migrating

        PANELS.add(85, Panel("staff-links", "laptop/staff_link.html", for_the_owner))
        PANELS.add(10, Panel("local-address", "laptop/open_link.html", way_to_let_in))
        PANELS.add(10, Panel("teacher-notices", "laptop/open_link.html", reminder_to_let_in))
        # The signal is sent once for each app that has models.
        pre_migrate.connect(back_up_before_migrating, apps.get_app_config("arena"))
