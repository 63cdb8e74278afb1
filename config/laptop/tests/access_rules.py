from common.tests.access import TEACHER, Access

# The world's teacher owns the installation.
ACCESS_RULES = {
    "laptop:welcome": Access(None),  # Its link is the key: see test_laptop.py.
    "laptop:computer": Access(TEACHER),
    "laptop:pulse": Access(TEACHER),
    "laptop:backup": Access(TEACHER),
}
