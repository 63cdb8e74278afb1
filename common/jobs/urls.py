from django.urls import path

from common.jobs.web.progress import progress

urlpatterns = [path("avancement/<uuid:pk>", progress, name="progress")]
