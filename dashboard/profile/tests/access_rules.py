from common.tests.access import EVERYONE, STAFF, TEACHER, Access


def seat_of_the_teachers_account(world):
    world.seat.learner.user = world.teacher
    world.seat.learner.save()
    return [world.game.slug]


ACCESS_RULES = {
    "profile": Access(EVERYONE),  # Each sees their own: see test_profile.py.
    "profile_signup": Access(EVERYONE),
    "profile_login": Access(EVERYONE),
    "profile_account": Access(STAFF),
    "profile_resume": Access(TEACHER, seat_of_the_teachers_account, "post"),
}
