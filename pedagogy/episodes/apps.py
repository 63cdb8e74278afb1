from django.apps import AppConfig


class EpisodesConfig(AppConfig):
    name = "pedagogy.episodes"

    def ready(self) -> None:
        from arena.extensions import PANELS, Panel

        PANELS.add(80, Panel("home", "episodes/home_panel.html"))
        PANELS.add(50, Panel("admin-links", "episodes/admin_link.html", lambda context: {}))
