from django.apps import AppConfig


class EpisodesConfig(AppConfig):
    name = "pedagogy.episodes"

    def ready(self) -> None:
        from arena.extensions import CODE_KINDS, PANELS, Panel
        from pedagogy.episodes.web.arrival import by_manager_code

        CODE_KINDS.add(80, by_manager_code)
        PANELS.add(80, Panel("home", "episodes/home_panel.html"))
        PANELS.add(50, Panel("admin-links", "episodes/admin_link.html", lambda context: {}))
