import pytest

from arena.tests import classroom
from dashboard.editor.tests.workbench import new_variant
from licensing.models import Institution


@pytest.fixture
def teacher(db):
    return classroom.new_teacher(institution=Institution.objects.create(name="Lycée Colbert"))


@pytest.fixture
def browser(teacher):
    return classroom.staff_browser(teacher)


@pytest.fixture
def variant(teacher):
    return new_variant(teacher)
