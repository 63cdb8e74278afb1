from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out


class ArenaConfig(AppConfig):
    name = "arena"

    def ready(self) -> None:
        from arena.extensions import CODE_KINDS, GATES, TABS, Tab
        from arena.games.gates import games_opened_by
        from arena.web import join, login, returning
        from arena.web.economy.screens import has_results, is_being_decided

        user_logged_in.connect(login.note_sign_in)
        user_logged_out.connect(login.note_sign_out)
        CODE_KINDS.add(10, join.by_game_code)
        CODE_KINDS.add(20, returning.by_personal_code)
        GATES.add(10, games_opened_by)
        TABS.add(20, Tab("Décider", "play:decide", is_being_decided))
        TABS.add(30, Tab("Résultats", "play:results", has_results))
        TABS.add(50, Tab("Comptes", "play:books"))
        TABS.add(60, Tab("Marché", "play:market", has_results))
        TABS.add(90, Tab("Équipe", "play:team", lambda game: not game.is_solo))
