"""One archive holds an installation: a consistent copy of its database, and its secret key."""

import os
import re
import shutil
import sqlite3
import subprocess
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _
from psycopg.conninfo import make_conninfo

from common.db.postgresql import shares_sessions
from common.environment import SECRET_KEY_FILE
from common.refusals import RefusedError
from config.database_faults import DAMAGED, is_damage

DUMPS = {"sqlite": "database.sqlite3", "postgresql": "database.sql"}
_CLIENT_OPTIONS = ("service", "passfile", "sslmode", "sslrootcert", "sslcert", "sslkey")
_SETTING = re.compile(rb"SET (\w+) = ")


@contextmanager
def _in_plain_words() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, DatabaseError) as error:
        raise RefusedError(DAMAGED if is_damage(error) else str(error)) from None


@_in_plain_words()
def back_up(archive: Path) -> None:
    """Games go on meanwhile: both databases copy from one snapshot, and block no writer."""
    if "django_migrations" not in connection.introspection.table_names():
        raise RefusedError(
            _(
                "La base %(NAME)s est vide. Donnez à cette commande les mêmes ARENA_DATA_DIR et "
                "DATABASE_URL qu’au serveur."
            )
            % {"NAME": connection.settings_dict["NAME"]}
        )
    with tempfile.TemporaryDirectory(dir=archive.parent) as folder:
        dump = _dump(Path(folder))
        if connection.vendor == "sqlite":
            _check_sqlite(dump)
        _pack(archive, dump)


@_in_plain_words()
def restore(archive: Path, *, keeping: Path) -> None:
    """Replace all data in one transaction, once what is there has been saved as `keeping`."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        dump, key = _unpack(archive, Path(folder))
        _keep(keeping)
        if connection.vendor == "sqlite":
            _copy_sqlite(dump, connection.settings_dict["NAME"])
        else:
            drops = "".join(f"DROP TABLE {table} CASCADE;" for table in _tables())
            script = _without_unknown_settings(dump)
            atomically = ("--single-transaction", "--set=ON_ERROR_STOP=1", "--no-psqlrc")
            _run_client("psql", *atomically, f"--command={drops}", f"--file={script}")
        key.chmod(0o600)
        key.replace(settings.DATA_DIR / SECRET_KEY_FILE)


def _keep(archive: Path) -> None:
    """A file that SQLite cannot read is kept as it is, and makes way for the restored one."""
    with tempfile.TemporaryDirectory(dir=archive.parent) as folder:
        try:
            _pack(archive, _dump(Path(folder)))
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            database = Path(connection.settings_dict["NAME"])
            files = [database, *database.parent.glob(f"{database.name}-wal")]
            _pack(archive, *files)
            for file in files:
                file.unlink()


def _dump(folder: Path) -> Path:
    dump = folder / DUMPS[connection.vendor]
    if connection.vendor == "sqlite":
        _copy_sqlite(connection.settings_dict["NAME"], dump)
    else:
        if shares_sessions(connection):  # pg_dump would leave its own settings on our sessions.
            raise RefusedError(
                _(
                    "DATABASE_URL mène à un répartiteur de connexions, tel PgBouncer. Donnez à "
                    "cette commande l’adresse directe de PostgreSQL."
                )
            )
        # Restoring drops tables alone, and would trip over a schema or a function of the host's.
        tables = [f"--table={table}" for table in _tables()] or ["--exclude-schema=*"]
        _run_client("pg_dump", "--no-owner", "--no-privileges", *tables, f"--file={dump}")
    return dump


def _tables() -> list[str]:
    return [connection.ops.quote_name(name) for name in connection.introspection.table_names()]


def _without_unknown_settings(dump: Path) -> Path:
    """A dump opens with the settings of pg_dump's version, even when the server is older."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT lower(name) FROM pg_settings")
        known = {name.encode() for (name,) in cursor.fetchall()}
    script = dump.with_name("script.sql")
    with dump.open("rb") as source, script.open("wb") as target:
        for line in source:
            if not (setting := _SETTING.match(line)) or setting[1] in known:
                target.write(line)
            if line.startswith(b"CREATE "):  # What users wrote comes later, and is left alone.
                break
        shutil.copyfileobj(source, target)
    return script


def _pack(archive: Path, *files: Path) -> None:
    with tempfile.TemporaryDirectory(dir=archive.parent) as folder:
        packed = Path(folder) / "archive"
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as contents:
            for file in files:
                contents.write(file, file.name)
            contents.writestr(SECRET_KEY_FILE, settings.SECRET_KEY)
        packed.chmod(0o600)
        packed.replace(archive)


def _unpack(archive: Path, folder: Path) -> tuple[Path, Path]:
    try:
        with zipfile.ZipFile(archive) as contents:
            dump = contents.extract(DUMPS[connection.vendor], folder)
            return Path(dump), Path(contents.extract(SECRET_KEY_FILE, folder))
    except (zipfile.BadZipFile, zlib.error):
        raise RefusedError(_("Ce fichier n’est pas une sauvegarde, ou il est abîmé.")) from None
    except KeyError:
        kind = connection.display_name
        raise RefusedError(
            _("Ce fichier n’est pas la sauvegarde d’une base %(kind)s.") % {"kind": kind}
        ) from None


def _copy_sqlite(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def _check_sqlite(dump: Path) -> None:
    """SQLite copies damaged pages without a word."""
    with closing(sqlite3.connect(dump)) as copy:
        if copy.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise RefusedError(DAMAGED)


def _run_client(program: str, *options: str) -> None:
    if not shutil.which(program):
        raise RefusedError(
            _("Le programme %(program)s manque : installez le client PostgreSQL.")
            % {"program": program}
        )
    database = connection.settings_dict
    parts = {key: database[key.upper()] for key in ("host", "port", "user")}
    parts |= {key: database["OPTIONS"].get(key) for key in _CLIENT_OPTIONS}
    parts["dbname"] = database["NAME"]
    address = make_conninfo(**{key: value for key, value in parts.items() if value})
    # Not among the arguments, which every user of the machine can read.
    secret = {"PGPASSWORD": database["PASSWORD"]} if database["PASSWORD"] else {}
    command = [program, *options, f"--dbname={address}"]
    done = subprocess.run(command, env=os.environ | secret, capture_output=True, text=True)
    if done.returncode:
        raise RefusedError(
            _("%(program)s a échoué : %(stderr)s")
            % {"program": program, "stderr": done.stderr.strip()}
        )
