from django.urls import path

from dashboard.editor.web import editing_pages, pages, translation_pages, whole_scenario_pages

app_name = "editor"
urlpatterns = [
    path("", pages.shelf, name="shelf"),
    path("/copier", pages.copy, name="copy"),
    path("/<int:pk>", pages.overview, name="variant"),
    path("/<int:pk>/test", pages.trial, name="trial"),
    path("/<int:pk>/partage", pages.share, name="share"),
    path("/<int:pk>/fichier", pages.export, name="export"),
    path("/<int:pk>/suppression", pages.erase, name="erase"),
    path("/<int:pk>/presentation", whole_scenario_pages.describe, name="describe"),
    path("/<int:pk>/vocabulaire", whole_scenario_pages.rename, name="rename"),
    path("/<int:pk>/produit", whole_scenario_pages.name_product, name="noun"),
    path("/<int:pk>/gamme", whole_scenario_pages.rescale, name="rescale"),
    path("/<int:pk>/mondes", whole_scenario_pages.adopt_worlds, name="adopt_worlds"),
    path("/<int:pk>/textes", whole_scenario_pages.originals, name="originals"),
    path("/<int:pk>/traduction/<str:language>", translation_pages.contents, name="translation"),
    path(
        "/<int:pk>/traduction/<str:language>/<str:part>",
        translation_pages.translate,
        name="translate",
    ),
    path(
        "/<int:pk>/traduction/<str:language>/<str:part>/<str:key>",
        translation_pages.translate,
        name="translate_entry",
    ),
    path("/<int:pk>/retrait/<str:part>/<str:key>", editing_pages.remove, name="remove"),
    path("/<int:pk>/modifier/<str:part>", editing_pages.edit, name="part"),
    path("/<int:pk>/modifier/<str:part>/<str:key>", editing_pages.edit, name="entry"),
]
