from django.urls import include, path

from dashboard.reports.web import documents, guide, marks, publishing, teaching_view, worksheets

app_name = "reports"

game = [
    path("notes", marks.marks, name="marks"),
    path("notes/appel", marks.register, name="register"),
    path("notes/publier", publishing.publish, name="publish"),
    path("notes.xlsx", marks.workbook, name="workbook"),
    path("notes.csv", marks.french_csv, name="french_csv"),
    path("notes/moodle-<slug:kind>.csv", marks.moodle_csv, name="moodle_csv"),
    path("suivi/<slug:reference>", marks.pupil, name="trail"),
    path("acquis", teaching_view.understanding, name="understanding"),
    path("acquis/<slug:key>", teaching_view.notion, name="notion"),
    path("fiches", worksheets.topics, name="worksheets"),
    path("fiches/<slug:topic>.<slug:suffix>", worksheets.worksheet, name="worksheet"),
    path("documents", documents.documents, name="documents"),
    path("documents/equipe/<int:number>", documents.report_of_team, name="team_report"),
    path("documents/<slug:kind>", documents.printed, name="printed"),
]

urlpatterns = [
    path("teacher/parties/<slug:slug>/", include(game)),
    path("teacher/guide", guide.guide, name="guide"),
    path("partie/<slug:slug>/rapport", documents.own_report, name="own_report"),
    path("partie/<slug:slug>/note", publishing.own_mark, name="own_mark"),
]
