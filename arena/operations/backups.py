"""One archive holds an installation: a consistent copy of its database, and its secret key."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection

from arena.environment import SECRET_KEY_FILE
from licensing.refusal import RefusedError

DUMPS = {"sqlite": "database.sqlite3", "postgresql": "database.sql"}


def back_up(archive: Path) -> None:
    """Games go on meanwhile: both databases copy from one snapshot, and block no writer."""
    with tempfile.TemporaryDirectory(dir=archive.parent) as folder:
        dump, packed = Path(folder) / DUMPS[connection.vendor], Path(folder) / "archive"
        if connection.vendor == "sqlite":
            _copy_sqlite(connection.settings_dict["NAME"], dump)
        else:
            _run_client("pg_dump", "--no-owner", "--no-privileges", f"--file={dump}")
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as contents:
            contents.write(dump, dump.name)
            contents.writestr(SECRET_KEY_FILE, settings.SECRET_KEY)
        packed.chmod(0o600)
        packed.replace(archive)


def restore(archive: Path, *, keeping: Path) -> None:
    """Replace all data in one transaction, once what is there has been saved as `keeping`."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        dump, key = _unpack(archive, Path(folder))
        back_up(keeping)
        if connection.vendor == "sqlite":
            _copy_sqlite(dump, connection.settings_dict["NAME"])
        else:
            tables = map(connection.ops.quote_name, connection.introspection.table_names())
            drops = "".join(f"DROP TABLE {table} CASCADE;" for table in tables)
            atomically = ("--single-transaction", "--set=ON_ERROR_STOP=1", "--no-psqlrc")
            _run_client("psql", *atomically, f"--command={drops}", f"--file={dump}")
        key.chmod(0o600)
        key.replace(settings.DATA_DIR / SECRET_KEY_FILE)


def _unpack(archive: Path, folder: Path) -> tuple[Path, Path]:
    try:
        with zipfile.ZipFile(archive) as contents:
            dump = contents.extract(DUMPS[connection.vendor], folder)
            return Path(dump), Path(contents.extract(SECRET_KEY_FILE, folder))
    except (zipfile.BadZipFile, zlib.error):
        raise RefusedError("Ce fichier n’est pas une sauvegarde, ou il est abîmé.") from None
    except KeyError:
        kind = connection.display_name
        raise RefusedError(f"Ce fichier n’est pas la sauvegarde d’une base {kind}.") from None


def _copy_sqlite(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def _run_client(program: str, *options: str) -> None:
    if not shutil.which(program):
        raise RefusedError(f"Le programme {program} manque : installez le client PostgreSQL.")
    (_, *address), variables = connection.client.settings_to_cmd_args_env(
        connection.settings_dict, options
    )
    environment = os.environ | (variables or {})
    done = subprocess.run([program, *address], env=environment, capture_output=True, text=True)
    if done.returncode:
        raise RefusedError(f"{program} a échoué : {done.stderr.strip()}")
