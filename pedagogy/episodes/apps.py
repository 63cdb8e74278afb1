from django.apps import AppConfig


class EpisodesConfig(AppConfig):
    name = "pedagogy.episodes"

    def ready(self) -> None:
        from arena.extensions import PANELS, Panel
        from common.jobs.files import discard_files_with
        from pedagogy.episodes.models import Cohort, Manager

        discard_files_with(Manager, lambda manager: manager)
        discard_files_with(Cohort, lambda cohort: cohort)
        PANELS.add(80, Panel("home", "episodes/home_panel.html"))
        PANELS.add(50, Panel("admin-links", "episodes/admin_link.html", lambda context: {}))
