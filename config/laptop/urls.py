from django.urls import path

from config.laptop.web import views

app_name = "laptop"
urlpatterns = [
    path("bienvenue/<slug:token>", views.welcome, name="welcome"),
    path("ordinateur", views.computer, name="computer"),
    path("ordinateur/etat", views.pulse, name="pulse"),
    path("ordinateur/sauvegarde", views.backup, name="backup"),
]
