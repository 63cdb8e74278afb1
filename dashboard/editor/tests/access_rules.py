from arena.tests.door import STAFF, TEACHER, Door
from dashboard.editor.tests.workbench import new_variant


def in_variant(*more):
    return lambda world: [new_variant(world.teacher).pk, *more]


DOORS = {
    "editor:shelf": Door(STAFF),
    "editor:copy": Door(STAFF, method="post"),
    "editor:variant": Door(TEACHER, in_variant()),
    "editor:trial": Door(TEACHER, in_variant()),
    "editor:share": Door(TEACHER, in_variant(), "post"),
    "editor:export": Door(TEACHER, in_variant()),
    "editor:erase": Door(TEACHER, in_variant(), "post"),
    "editor:describe": Door(TEACHER, in_variant()),
    "editor:rename": Door(TEACHER, in_variant()),
    "editor:noun": Door(TEACHER, in_variant()),
    "editor:rescale": Door(TEACHER, in_variant()),
    "editor:originals": Door(TEACHER, in_variant()),
    "editor:remove": Door(TEACHER, in_variant("story", "0")),
    "editor:part": Door(TEACHER, in_variant("events")),
    "editor:entry": Door(TEACHER, in_variant("story", "0")),
}
