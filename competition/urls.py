from django.urls import path

from competition.web import pages

urlpatterns = [path("partie/<slug:slug>/classement", pages.ranking, name="ranking")]
