import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = get_wsgi_application()

# Import every view now, and spare the collector from walking all that code at each full pass.
get_resolver().check()
gc.freeze()
gc.set_threshold(20_000)  # A page makes thousands of objects that die with it.
