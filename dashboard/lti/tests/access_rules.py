from common.tests.access import TEACHER, Access
from dashboard.consoles.tests.access_rules import BOTH_TEACHERS, as_org_admins


def platform(world):
    site = "https://moodle.example"
    return world.school.platforms.create(
        name="Moodle",
        issuer=site,
        client_id="arena",
        deployment_id="1",
        login_url=f"{site}/auth",
        token_url=f"{site}/token",
        keys_url=f"{site}/keys",
    )


def linked_game(world):
    course = platform(world).courses.create(context_id="2", title="Gestion")
    course.links.create(game=world.game, key="k")
    return [world.game.slug]


# These take a platform's signature, or a ticket made from one: see the tests beside this file.
BY_LAUNCH = ("login", "launch", "register", "pick", "open", "enter", "link_account")

ACCESS_RULES = {f"lti:{name}": Access(None) for name in BY_LAUNCH} | {
    "lti:keys": Access(None),  # The same public keys for all.
    "lti:platforms": Access(BOTH_TEACHERS, as_org_admins()),
    "lti:invite": Access(BOTH_TEACHERS, as_org_admins(), "post"),
    "lti:platform": Access(TEACHER, as_org_admins(lambda world: [platform(world).pk])),
    "lti:course": Access(TEACHER, linked_game),
}
