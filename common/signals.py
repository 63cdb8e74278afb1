from django.dispatch import Signal

hourly = Signal()  # Sent by `serve` for the apps' own expiries. Several servers may each send it.
each_minute = Signal()  # Likewise, for work that waits to be tried again.
