"""Backups on a bad day. test_hosting.py takes and restores one while a class plays."""

import zipfile

import pytest

from e2e.server import Server, fresh_database

SIGN_UP = "from arena.tests.classroom import new_teacher; new_teacher('Mme Roy')"
STAFF = "from licensing.models import User; print(*User.objects.values_list('name', flat=True))"


@pytest.mark.usefixtures("database_url")
def test_a_backup_of_the_wrong_place_is_refused(tmp_path):
    with fresh_database("arena_empty") as url:
        refused = Server(tmp_path, url).command("backup", str(tmp_path / "backup.zip"))
    assert refused.returncode and "ARENA_DATA_DIR" in refused.stderr
    assert not (tmp_path / "backup.zip").exists()


def test_a_damaged_database_is_not_backed_up_but_is_restored_over_and_kept(tmp_path):
    installation, database = Server(tmp_path), tmp_path / "arena.sqlite3"
    archive = str(tmp_path / "backup.zip")
    installation.command("migrate")
    installation.command("shell", "--command", SIGN_UP)
    assert installation.command("backup", archive).returncode == 0
    whole = database.read_bytes()

    database.write_bytes(whole[: len(whole) // 2].ljust(len(whole), b"\xff"))
    assert "abîmée" in installation.command("backup", str(tmp_path / "next.zip")).stderr

    database.write_bytes(damaged := b"\xff" * 100 + whole[100:])
    restored = installation.command("restore", archive)
    assert restored.returncode == 0, restored.stderr
    assert installation.command("shell", "--no-imports", "--command", STAFF).stdout == "Mme Roy\n"
    [kept] = tmp_path.glob("before-restore-*.zip")
    assert zipfile.ZipFile(kept).read(database.name) == damaged
