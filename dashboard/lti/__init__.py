"""Opening games from a course in Moodle, Canvas or another LTI 1.3 platform."""
