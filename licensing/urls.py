"""Only those of allauth's pages that the product uses. allauth finds them by name."""

from allauth.account import views as allauth
from allauth.socialaccount import views as social
from allauth.socialaccount.providers.openid_connect import views as oidc
from django.urls import include, path

from licensing.web import account, provider, recovery

urlpatterns = [
    path("", account.account, name="account"),
    path("details/", account.details, name="account_details"),
    path("delete/", account.delete, name="account_delete"),
    path("signup/", allauth.signup, name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("reauthenticate/", allauth.reauthenticate, name="account_reauthenticate"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", allauth.password_set, name="account_set_password"),
    path("password/reset/", recovery.forgotten, name="account_reset_password"),
    path("password/mailed/<uidb64>/<token>/", recovery.by_mail, name="reset_by_mail"),
    path("password/handed/<uidb64>/<token>/", recovery.by_admin, name="reset_by_admin"),
    path("2fa/", include("allauth.mfa.urls")),
    path("oidc/", provider.choose, name="choose_provider"),
    path("oidc/cancelled/", social.login_cancelled, name="socialaccount_login_cancelled"),
    path("oidc/<slug:provider_id>/login/", provider.set_off, name="openid_connect_login"),
    path("oidc/<slug:provider_id>/login/callback/", oidc.callback, name="openid_connect_callback"),
]
