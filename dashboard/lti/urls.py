from django.urls import path

from dashboard.lti.web import course, entering, launch, org, picker

app_name = "lti"

urlpatterns = [
    path("lti/jwks", launch.keys, name="keys"),
    path("lti/login", launch.login, name="login"),
    path("lti/launch", launch.launch, name="launch"),
    path("lti/register/<slug:token>", launch.register, name="register"),
    path("lti/choisir", picker.pick, name="pick"),
    path("lti/ouvrir", launch.open_window, name="open"),
    path("lti/entrer", entering.enter, name="enter"),
    path("lti/compte", entering.link_account, name="link_account"),
    path("org/plateformes", org.platforms, name="platforms"),
    path("org/plateformes/lien", org.invite, name="invite"),
    path("org/plateformes/nouvelle", org.platform, name="platform"),
    path("org/plateformes/<int:pk>", org.platform, name="platform"),
    path("teacher/parties/<slug:slug>/cours", course.course, name="course"),
]
