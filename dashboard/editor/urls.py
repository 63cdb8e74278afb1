from django.urls import path

from dashboard.editor import editing_pages, pages

app_name = "editor"
urlpatterns = [
    path("", pages.shelf, name="shelf"),
    path("/copier", pages.copy, name="copy"),
    path("/<int:pk>", pages.overview, name="variant"),
    path("/<int:pk>/test", pages.trial, name="trial"),
    path("/<int:pk>/partage", pages.share, name="share"),
    path("/<int:pk>/fichier", pages.export, name="export"),
    path("/<int:pk>/suppression", pages.erase, name="erase"),
    path("/<int:pk>/presentation", editing_pages.describe, name="describe"),
    path("/<int:pk>/vocabulaire", editing_pages.rename, name="rename"),
    path("/<int:pk>/modifier/<str:part>", editing_pages.edit, name="part"),
    path("/<int:pk>/modifier/<str:part>/<str:key>", editing_pages.edit, name="entry"),
]
