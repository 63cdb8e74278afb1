"""Letting other devices in. `serve` watches the door, and listens where it stands open."""

from django.utils.translation import gettext as _

from common.classroom import door
from common.refusals import RefusedError
from config.server import network


def open_to_classroom(address: str) -> None:
    _check_can_move()
    if address == door().address:
        return
    if address not in network.lan_addresses():
        raise RefusedError(_("Cet ordinateur a changé de réseau : choisissez à nouveau."))
    if not network.is_free(address, door().port):
        raise RefusedError(
            _("Un autre programme occupe le port %(port)s sur ce réseau : fermez-le d’abord.")
            % {"port": door().port}
        )
    door().open_at(address)


def shut_to_classroom() -> None:
    _check_can_move()
    door().shut()


def _check_can_move() -> None:
    if not door().can_move:
        raise RefusedError(_("L’accès de la classe a été fixé au lancement du serveur."))
