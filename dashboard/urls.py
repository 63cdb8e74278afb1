from django.urls import include, path

urlpatterns = [path("teacher", include("dashboard.teacher.urls"))]
