"""What settings read from the machine: variables, the data folder and the secret key."""

import errno
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from common import catalogues
from common.catalogues import gettext as _

SECRET_KEY_FILE = "secret-key"
TRIAL_BYTES = 64 * 1024  # A full disk may still take a few bytes.


def flag(name: str) -> bool:
    return os.environ.get(name, "") == "1"


def listed(name: str) -> list[str]:
    return [item.strip() for item in os.environ.get(name, "").split(",") if item.strip()]


def data_folder() -> Path:
    folder = Path(os.environ.get("ARENA_DATA_DIR") or user_data_path("business-arena")).resolve()
    with _stopping_on_fault(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def catalogues_folder(data: Path) -> Path:
    with _stopping_on_fault(data):
        return catalogues.compiled_folder(data)


def try_writing(folder: Path) -> None:
    with tempfile.TemporaryFile(dir=folder) as trial:
        trial.write(bytes(TRIAL_BYTES))


def folder_fault(folder: Path, error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        fault = _(
            "Le disque du dossier %(folder)s est plein : libérez de la place, "
            "ou indiquez un autre dossier dans ARENA_DATA_DIR."
        )
    elif error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        fault = _(
            "Le dossier %(folder)s est protégé en écriture : changez ses droits, "
            "ou indiquez un autre dossier dans ARENA_DATA_DIR."
        )
    else:
        fault = _(
            "Le dossier %(folder)s est inutilisable (%(reason)s) : vérifiez-le, "
            "ou indiquez un autre dossier dans ARENA_DATA_DIR."
        )
    return fault % {"folder": folder, "reason": error.strerror}


@contextmanager
def _stopping_on_fault(folder: Path) -> Iterator[None]:
    """While settings load, Django shows any other exception as a traceback."""
    try:
        yield
    except OSError as error:
        raise SystemExit(folder_fault(folder, error)) from None


def secret_key(folder: Path) -> str:
    if given := os.environ.get("ARENA_SECRET_KEY"):
        return given
    path = folder / SECRET_KEY_FILE
    with _stopping_on_fault(folder):
        if not path.exists():
            _create_key(path)
        return path.read_text(encoding="utf-8")


def _create_key(path: Path) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent) as drafts:
        draft = Path(drafts, path.name)
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(50), encoding="utf-8")
        # Linking a finished file means that two first starts at once end up with the same key.
        with suppress(FileExistsError):
            path.hardlink_to(draft)


def resources_folder() -> Path:
    """Where templates/, static/ and fixtures/ are: inside a wheel, or at a checkout's root."""
    package = Path(__file__).parent
    bundled = package / "bundled"
    return bundled if bundled.is_dir() else package.parent
