from arena.tests.door import EVERYONE, STAFF, TEACHER, Door


def seat_of_the_teachers_account(world):
    world.seat.learner.user = world.teacher
    world.seat.learner.save()
    return [world.game.slug]


DOORS = {
    "profile": Door(EVERYONE),  # Each sees their own: see test_profile.py.
    "profile_signup": Door(EVERYONE),
    "profile_login": Door(EVERYONE),
    "profile_account": Door(STAFF),
    "profile_resume": Door(TEACHER, seat_of_the_teachers_account, "post"),
}
