from common.tests.access import STAFF, TEACHER, Access
from dashboard.editor.tests.workbench import new_variant


def in_variant(*more):
    return lambda world: [new_variant(world.teacher).pk, *more]


ACCESS_RULES = {
    "editor:shelf": Access(STAFF),
    "editor:copy": Access(STAFF, method="post"),
    "editor:variant": Access(TEACHER, in_variant()),
    "editor:trial": Access(TEACHER, in_variant()),
    "editor:share": Access(TEACHER, in_variant(), "post"),
    "editor:export": Access(TEACHER, in_variant()),
    "editor:erase": Access(TEACHER, in_variant(), "post"),
    "editor:describe": Access(TEACHER, in_variant()),
    "editor:rename": Access(TEACHER, in_variant()),
    "editor:noun": Access(TEACHER, in_variant()),
    "editor:rescale": Access(TEACHER, in_variant()),
    "editor:adopt_worlds": Access(TEACHER, in_variant(), "post"),
    "editor:originals": Access(TEACHER, in_variant()),
    "editor:translation": Access(TEACHER, in_variant("en")),
    "editor:translate": Access(TEACHER, in_variant("en", "noun")),
    "editor:translate_entry": Access(TEACHER, in_variant("en", "story", "0")),
    "editor:remove": Access(TEACHER, in_variant("story", "0")),
    "editor:part": Access(TEACHER, in_variant("events")),
    "editor:entry": Access(TEACHER, in_variant("story", "0")),
}
