from django.urls import path

from pedagogy.toolbox.web import pages

app_name = "toolbox"
urlpatterns = [
    path("outils", pages.index, name="index"),
    path("outils/<slug:key>", pages.tool, name="tool"),
    path("partie/<slug:slug>/outils", pages.game_index, name="game_index"),
    path("partie/<slug:slug>/outils/<slug:key>", pages.game_tool, name="game_tool"),
]
