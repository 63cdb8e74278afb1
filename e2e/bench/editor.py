"""The editor's pages, a save, an import and a whole test, on the largest scenario."""

from django.urls import reverse

from arena.scenarios.contract import Options
from arena.tests import classroom
from dashboard.editor import library
from dashboard.editor.tests.workbench import address, new_variant
from dashboard.editor.trials import running
from dashboard.editor.trials.strategies import contenders, rules_to_test
from e2e.bench.measure import page, typical


def measures():
    teacher = classroom.new_teacher()
    client, variant = classroom.staff_browser(teacher), new_variant(teacher)
    yield page("Editor: a scenario", client, reverse("editor:variant", args=[variant.pk]))
    yield page("Editor: a segment's form", client, address(variant, "segments", "students"))
    longest = address(variant, "situations", "key_account")
    yield page("Editor: a situation's form", client, longest)
    data = library.export_file(variant)
    yield typical("Editor: check an import", lambda: library.checked_file(data), 1000, runs=5)
    rules = rules_to_test(variant.parameters, Options(level=6))

    def whole_test():
        for contender in contenders(rules):
            running.play(rules, contender)

    yield typical("Editor: a whole test at level 6", whole_test, None, runs=1)
