import json
import re
from pathlib import Path

import pytest
from django.core.management import call_command

from arena.tests import classroom
from dashboard.lti.models import Platform
from dashboard.lti.teachers import teacher_known_as
from licensing.models import Institution


@pytest.fixture
def admin(school):
    return classroom.staff_browser(classroom.new_teacher(institution=school, is_org_admin=True))


def test_a_link_registers_one_platform(moodle, admin, client, school):
    link = admin.post("/org/plateformes/lien").context["link"]
    query = {"openid_configuration": f"{moodle.url}/configuration", "registration_token": "secret"}
    assert client.get("/lti/register/guess", query).status_code == 403
    assert moodle.requests == []

    moodle.forced["/register"] = 500, None
    assert client.get(link, query).status_code == 403
    moodle.forced.clear()
    page = client.get(link, query)
    assert f"frame-ancestors {moodle.url}" in page["Content-Security-Policy"]
    assert client.get(link, query).status_code == 403

    platform = school.platforms.get()
    key = (platform.issuer, platform.client_id, platform.deployment_id)
    assert key == (moodle.url, "registered", "7")
    assert {headers["Authorization"] for _, headers, _ in moodle.requests} == {"Bearer secret"}
    sent = moodle.asked("/register")[-1][2]
    assert json.loads(sent)["jwks_uri"] == "http://testserver/lti/jwks"
    assert "email" not in sent


def test_a_private_platform_needs_the_operators_word(moodle, admin, client, settings):
    settings.ARENA_LTI_PRIVATE_HOSTS = []
    link = admin.post("/org/plateformes/lien").context["link"]
    for url in (moodle.url, moodle.url.replace("http", "https")):
        page = client.get(link, {"openid_configuration": f"{url}/configuration"})
        assert "ARENA_LTI_PRIVATE_HOSTS" in page.text
    assert "ARENA_LTI" in admin.post("/org/plateformes/nouvelle", moodle.settings()).text
    assert moodle.requests == []


def test_by_hand_a_deployment_is_registered_once_and_a_client_by_one_school(moodle, admin):
    for deployment in "112":
        admin.post("/org/plateformes/nouvelle", moodle.settings() | {"deployment_id": deployment})
    elsewhere = Institution.objects.create(name="Turgot")
    rival = classroom.staff_browser(classroom.new_teacher(institution=elsewhere, is_org_admin=True))
    page = rival.post(
        "/org/plateformes/nouvelle", moodle.settings() | {"issuer": "https://x.example"}
    )
    assert "client_id" in page.context["form"].errors
    assert [each.deployment_id for each in Platform.objects.all()] == ["1", "2"]


def test_other_keys_unlink_the_teachers_and_removal_keeps_the_games(
    moodle, platform, link, game, admin
):
    page = f"/org/plateformes/{platform.pk}"
    admin.post(page, moodle.settings() | {"name": "Moodle IAE"})
    assert teacher_known_as(platform, "t")
    admin.post(page, moodle.settings() | {"keys_url": f"{moodle.url}/other"})
    assert not teacher_known_as(platform, "t")
    admin.post(page, {"remove": ""})
    game.refresh_from_db()
    assert not (Platform.objects.exists() or game.course_links.exists())


def test_a_rotation_keeps_the_last_key_published(db, client):
    def published():
        keys = client.get("/lti/jwks").json()["keys"]
        assert all(set(key) == {"kty", "kid", "n", "e", "alg", "use"} for key in keys)
        return [key["kid"] for key in keys]

    (first,) = published()
    call_command("rotate_lti_keys")
    second, kept = published()
    call_command("rotate_lti_keys")
    assert kept == first
    assert published()[1:] == [second]


def test_the_library_is_imported_on_first_use_only():
    feature = Path(__file__).parents[1]
    at_start = [*feature.glob("*.py"), *feature.glob("web/*.py")]
    heavy = re.compile(r"^(from|import) (pylti1p3|dashboard.lti.wire)", re.MULTILINE)
    assert at_start
    assert [path.name for path in at_start if heavy.search(path.read_text())] == []
