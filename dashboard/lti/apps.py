from django.apps import AppConfig


class LtiConfig(AppConfig):
    name = "dashboard.lti"

    def ready(self) -> None:
        from arena.extensions import PANELS, PUBLISHING_STEPS, Panel
        from common.signals import each_minute
        from dashboard.lti import marks, teachers
        from dashboard.lti.web import course
        from licensing.staff import leaving

        PUBLISHING_STEPS.add(50, marks.on_publishing)
        each_minute.connect(marks.retry_due)
        leaving.connect(teachers.note_leaver)
        PANELS.add(90, Panel("activities", "lti/card.html", course.activities_card))
        PANELS.add(10, Panel("published-marks", "lti/marks_note.html", course.marks_note))
        PANELS.add(10, Panel("who", "lti/way_back.html", course.way_back))
