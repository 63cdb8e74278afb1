from django.urls import path

from arena.jobs.web.progress import progress

urlpatterns = [path("avancement/<uuid:pk>", progress, name="progress")]
