from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.utils.translation import gettext_lazy as _


class ArenaConfig(AppConfig):
    name = "arena"

    def ready(self) -> None:
        from arena.extensions import CODE_KINDS, ERASING_STEPS, GATES, PANELS, TABS, Panel, Tab
        from arena.games.activities import has_pupil_activities
        from arena.games.identity.blocked_joins import games_opened_by
        from arena.models import Game, Seat
        from arena.web.economy import company, offer, scene
        from arena.web.economy.screens import (
            has_company,
            has_markets,
            has_results,
            is_being_decided,
        )
        from arena.web.joining import join, returning
        from arena.web.reader_language import switch_panel
        from arena.web.sign_in import login
        from common.jobs.files import discard_files_with
        from common.jobs.queue import cancel_jobs

        user_logged_in.connect(login.note_sign_in)
        user_logged_out.connect(login.note_sign_out)
        CODE_KINDS.add(10, join.by_game_code)
        CODE_KINDS.add(20, returning.by_personal_code)
        GATES.add(10, games_opened_by)
        ERASING_STEPS.add(10, cancel_jobs)
        discard_files_with(Seat, lambda seat: Game(pk=seat.game_id))
        PANELS.add(0, Panel("site-links", "join/site_link.html"))
        PANELS.add(99, Panel("site-links", "join/sign_out_link.html", lambda page: {}))
        PANELS.add(10, Panel("for-pupils", "join/for_pupils.html"))
        PANELS.add(
            10, Panel("menu-end", "components/language_switch.html", switch_panel, is_fragment=True)
        )
        PANELS.add(10, Panel("after-page", "play/reader.html"))
        PANELS.add(10, Panel("results-scene", "company/results_scene.html", scene.results_panel))
        PANELS.add(10, Panel("results-news", "company/results_news.html", company.goal_panel))
        PANELS.add(10, Panel("situation-end", "economy/offers/card.html", offer.offer_panel))
        TABS.add(5, Tab(_("Entreprise"), "play:company", has_company, icon="building-2"))
        TABS.add(20, Tab(_("Décider"), "play:decide", is_being_decided, icon="sliders-horizontal"))
        TABS.add(25, Tab(_("Gamme"), "play:portfolio", has_markets, icon="crosshair"))
        TABS.add(30, Tab(_("Résultats"), "play:results", has_results, icon="chart-column"))
        TABS.add(50, Tab(_("Comptes"), "play:books", icon="book-open"))
        TABS.add(60, Tab(_("Marché"), "play:market", has_results, icon="store"))
        TABS.add(85, Tab(_("Activités"), "play:activities", has_pupil_activities, icon="shapes"))
        TABS.add(90, Tab(_("Équipe"), "play:team", lambda game: not game.is_solo, icon="users"))
