import gc
import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from granian.utils.proxies import wrap_wsgi_with_proxy_headers

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arena.settings")
application = wrap_wsgi_with_proxy_headers(  # type: ignore[no-untyped-call,unused-ignore]
    get_wsgi_application(), settings.ARENA_PROXY_ADDRESSES
)

# Import every view now, and spare the collector from walking all that code at each full pass.
get_resolver().check()
gc.freeze()
gc.set_threshold(20_000)  # A page makes thousands of objects that die with it.
