from django.urls import include, path

from dashboard.consoles.web import admin, directory, inviting, org, resetting
from dashboard.privacy.web import retention_page

general = [
    path("", directory.home, name="home"),
    path("/etablissements/nouveau", admin.describe, name="create"),
    path("/etablissements/<int:pk>", admin.institution, name="institution"),
    path("/etablissements/<int:pk>/modifier", admin.describe, name="describe"),
    path("/etablissements/<int:pk>/connexion", admin.provider, name="provider"),
    path("/etablissements/<int:pk>/licence", admin.record, name="record"),
    path("/etablissements/<int:pk>/releve.pdf", admin.statement, name="statement"),
    path("/etablissements/<int:pk>/releve-<int:licence>.pdf", admin.statement, name="statement"),
    path("/licences/<int:pk>", admin.amend, name="amend"),
    path("/licences/<int:pk>/retirer", admin.withdraw, name="withdraw"),
    path("/invitations/<int:pk>/annuler", admin.cancel, name="cancel"),
    path("/comptes", resetting.any_account, name="accounts"),
    path("/demo", admin.demo, name="demo"),
]

institution = [
    path("", org.home, name="home"),
    path("/releve.pdf", org.statement, name="statement"),
    path("/releve-<int:licence>.pdf", org.statement, name="statement"),
    path("/personnel", org.staff, name="staff"),
    path("/personnel/<int:pk>", org.member, name="member"),
    path("/invitations/<int:pk>/annuler", org.cancel, name="cancel"),
    path("/conservation", retention_page.retention, name="retention"),
]

urlpatterns = [
    path("admin", include((general, "admin"))),
    path("org", include((institution, "org"))),
    path("invitation", inviting.accept, name="invitation"),
]
