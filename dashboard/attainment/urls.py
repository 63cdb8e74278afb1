from django.urls import path

from dashboard.attainment.web import entry_test, reports

app_name = "entry_test"

urlpatterns = [
    path("teacher/parties/<slug:slug>/objectifs", reports.of_class, name="class_report"),
    path("org/objectifs", reports.of_institution, name="institution_report"),
    path("partie/<slug:slug>/test-entree", entry_test.take, name="take"),
]
