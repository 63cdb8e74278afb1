from django.dispatch import Signal

hourly = Signal()  # Sent by `serve` for the apps' own expiries. Several servers may each send it.
