from django.urls import include, path

from arena.web import activities, components, home, large_type, polling, reader_language, team
from arena.web.books import analyses, fec, statements, workbook
from arena.web.economy import (
    brand,
    company,
    customers,
    decide,
    explorer,
    market,
    offer,
    portfolio,
    results,
    scene,
)
from arena.web.joining import join, lost_code, returning, solo
from arena.web.sign_in import shared_computer

play = [
    path("", home.play, name="home"),
    path("/pouls", polling.pulse, name="pulse"),
    path("/acces", team.access, name="access"),
    path("/equipe", team.team, name="team"),
    path("/equipe/<int:number>", team.move, name="move"),
    path("/activites", activities.activities, name="activities"),
    path("/comptes", statements.statement, name="books"),
    path("/comptes.xlsx", workbook.workbook, name="workbook"),
    path("/comptes/<slug:key>", statements.statement, name="statement"),
    path("/ecritures/<slug:key>", statements.entries, name="entries"),
    path("/analyses/<slug:key>", analyses.analysis, name="analysis"),
    path("/analyses/<slug:key>/ecritures", analyses.entries, name="analysis_entries"),
    path("/fec/<int:year>", fec.journal_file, name="fec"),
    path("/entreprise", company.company, name="company"),
    path("/entreprise/enseigne", brand.brand, name="brand"),
    path("/entreprise/scene", scene.follow_part, name="scene_part"),
    path("/rivaux", company.rivals, name="rivals"),
    path("/journal", company.newspaper, name="newspaper"),
    path("/decider", decide.decide, name="decide"),
    path("/offre", offer.offer, name="offer"),
    path("/resultats", results.results, name="results"),
    path("/clients", customers.customers, name="customers"),
    path("/resultats/tresorerie", results.cash, name="cash"),
    path("/resultats/chiffres", results.figures, name="figures"),
    path("/resultats/ventes", results.sales, name="sales"),
    path("/gamme", portfolio.portfolio, name="portfolio"),
    path("/explorer", explorer.explorer, name="explorer"),
    path("/marche", market.market, name="market"),
    path("/marche/ratios", portfolio.ratios, name="ratios"),
    path("/marche/rapport/<int:number>", portfolio.annual_report, name="annual_report"),
]

urlpatterns = [
    path("partie/<slug:slug>", include((play, "play"))),
    path("", home.home, name="home"),
    path("join", join.join, name="join"),
    path("join/attente", lost_code.await_code, name="await_code"),
    path("join/retour", returning.welcome_back, name="return"),
    path("composants", components.components, name="components"),
    path("lecture", large_type.choose_type, name="large_type"),
    path("langue/<slug:code>", reader_language.choose_language, name="language"),
    path("solo", solo.solo, name="solo"),
    path("qui", shared_computer.who, name="who"),
    path("qui/pin", lost_code.ask_pin, name="lost_pin"),
    path("qui/envoi", shared_computer.resend, name="resend"),
    path("quitter", shared_computer.leave, name="leave"),
]
