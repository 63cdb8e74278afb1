from django.urls import path

from dashboard.profile.web import account, page

urlpatterns = [
    path("profile", page.profile, name="profile"),
    path("profile/inscription", account.PupilSignup.as_view(), name="profile_signup"),
    path("profile/connexion", account.PupilLogin.as_view(), name="profile_login"),
    path("profile/compte", account.account, name="profile_account"),
    path("profile/reprendre/<slug:slug>", account.resume, name="profile_resume"),
]
