from common.tests.access import PLAYERS, TEACHER, Access, in_game
from dashboard.consoles.tests.access_rules import BOTH_TEACHERS, as_org_admins

ACCESS_RULES = {
    "entry_test:class_report": Access(TEACHER, in_game()),
    "entry_test:institution_report": Access(BOTH_TEACHERS, as_org_admins()),
    "entry_test:take": Access(PLAYERS, in_game()),
}
