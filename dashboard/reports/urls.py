from django.urls import include, path

from dashboard.reports.web import marks, pupil

app_name = "reports"

game = [
    path("notes", marks.marks, name="marks"),
    path("notes/appel", marks.register, name="register"),
    path("notes.xlsx", marks.workbook, name="workbook"),
    path("notes.csv", marks.french_csv, name="french_csv"),
    path("notes/moodle-<slug:kind>.csv", marks.moodle_csv, name="moodle_csv"),
    path("suivi/<slug:reference>", pupil.pupil, name="pupil"),
]

urlpatterns = [
    path("teacher/parties/<slug:slug>/", include(game)),
]
