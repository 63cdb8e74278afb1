"""What settings read from the machine: variables, the data folder and the secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

SECRET_KEY_FILE = "secret-key"


def flag(name: str) -> bool:
    return os.environ.get(name, "") == "1"


def listed(name: str) -> list[str]:
    return [item.strip() for item in os.environ.get(name, "").split(",") if item.strip()]


def data_folder() -> Path:
    folder = Path(os.environ.get("ARENA_DATA_DIR") or user_data_path("business-arena")).resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    if given := os.environ.get("ARENA_SECRET_KEY"):
        return given
    path = folder / SECRET_KEY_FILE
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        # Linking a finished file means that two first starts at once end up with the same key.
        with suppress(FileExistsError):
            path.hardlink_to(draft.name)
        Path(draft.name).unlink()
    return path.read_text()


def resources_folder() -> Path:
    """Where templates/, static/ and fixtures/ are: inside a wheel, or at a checkout's root."""
    package = Path(__file__).parent
    bundled = package / "bundled"
    return bundled if bundled.is_dir() else package.parent
