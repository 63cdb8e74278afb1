from django.apps import AppConfig


class JobsConfig(AppConfig):
    name = "arena.jobs"

    def ready(self) -> None:
        from arena.extensions import ERASING_STEPS
        from arena.jobs.files import discard_files_with
        from arena.jobs.queue import cancel_jobs
        from arena.models import Game, Seat

        ERASING_STEPS.add(10, cancel_jobs)
        discard_files_with(Seat, lambda seat: Game(pk=seat.game_id))
