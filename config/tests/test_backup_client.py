from types import SimpleNamespace

from psycopg.conninfo import conninfo_to_dict

from config import backups


def test_a_client_is_given_the_address_and_reads_the_password_apart(tmp_path, monkeypatch):
    client = tmp_path / "pg_dump"
    client.write_text('#!/bin/sh\nprintf "%s\\n" "$PGPASSWORD" "$@" > "$0.log"\n')
    client.chmod(0o700)
    database = {
        "NAME": "l'école 2",
        "USER": "arena",
        "PASSWORD": "secret",
        "HOST": "",
        "PORT": 6543,
    }
    database["OPTIONS"] = {"sslmode": "require", "pool": {"max_size": 8}}
    monkeypatch.setattr(backups, "connection", SimpleNamespace(settings_dict=database))
    backups._run_client(str(client), "--no-owner")
    password, option, address = (tmp_path / "pg_dump.log").read_text().splitlines()
    assert (password, option) == ("secret", "--no-owner")
    assert conninfo_to_dict(address.removeprefix("--dbname=")) == {
        "dbname": "l'école 2",
        "user": "arena",
        "port": "6543",
        "sslmode": "require",
    }
