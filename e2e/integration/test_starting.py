"""`serve` on a bad disk or an odd network, each made for it in Linux namespaces of its own."""

import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from e2e.server import MANAGE, Server, free_port

SERVE = shlex.join([*MANAGE, "serve"])
ISOLATED = ["unshare", "--user", "--map-root-user", "--mount", "--net", "sh", "-ec"]
DISK = 'mount -t tmpfs -o size={} disk "$ARENA_DATA_DIR"'
MIGRATE = shlex.join([*MANAGE, "migrate", "--verbosity=0"])
FILL = 'cat /dev/zero >"$ARENA_DATA_DIR/films" 2>/dev/null || true'
LOCK = 'mount -o remount,bind,ro "$ARENA_DATA_DIR"'
LOCK_FILE = 'f="$ARENA_DATA_DIR/arena.sqlite3"; mount -o bind,ro "$f" "$f"'
CABLE = "ip link add {0} type veth peer name {0}-end; ip address add {1}/24 dev {0}"
PLUG = "ip link set {0} up; ip link set {0}-end up"
FETCH = """
import sys, time, urllib.request
browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
for _ in range(600):
    try:
        sys.exit(print("answered", browser.open(sys.argv[1]).status))
    except urllib.error.HTTPError:
        raise
    except OSError:
        time.sleep(0.2)
"""


def run(folder, *steps, **variables):
    with subprocess.Popen(
        [*ISOLATED, "\n".join(["ip link set lo up", *steps])],
        env=Server(folder, **variables).environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as script:
        try:
            output, _ = script.communicate(timeout=180)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(script.pid, signal.SIGKILL)
    return script.returncode, output


def serve_and_fetch(options, address):
    return f"{SERVE} {options} &\n{shlex.join([sys.executable, '-c', FETCH, address])}\nkill $!"


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([DISK.format("1m"), FILL], "est plein"),
        ([DISK.format("50m"), MIGRATE, FILL], "est plein"),
        ([DISK.format("300k")], "est plein"),
        ([DISK.format("1m"), LOCK], "protégé en écriture"),
        ([DISK.format("1m"), LOCK, 'ARENA_DATA_DIR="$ARENA_DATA_DIR/new"'], "protégé en écriture"),
        ([DISK.format("50m"), MIGRATE, LOCK], "protégé en écriture"),
        ([MIGRATE, LOCK_FILE], "protégée en écriture"),
        (['yes | head -c 9999 >"$ARENA_DATA_DIR/arena.sqlite3"'], "est abîmée"),
    ],
    ids=[
        "full",
        "filled",
        "small",
        "locked",
        "within locked",
        "locked later",
        "locked file",
        "damaged",
    ],
)
def test_a_folder_that_cannot_be_used_is_named_in_one_line(tmp_path, steps, cause):
    status, output = run(tmp_path, *steps, SERVE)
    [line] = output.splitlines()
    assert status == 1 and cause in line


def test_static_files_cut_short_by_a_full_disk_are_not_kept(tmp_path):
    listing = 'ls "$ARENA_DATA_DIR"'
    _, output = run(tmp_path, DISK.format("8m"), MIGRATE, f"{SERVE} || {listing}")
    refusal, *files = output.splitlines()
    assert "est plein" in refusal and "secret-key" in files and "static" not in files


def test_a_postgresql_that_does_not_answer_is_named(tmp_path):
    url = f"postgresql://arena@127.0.0.1:{free_port()}/lessons"
    status, output = run(tmp_path, SERVE, database_url=url)
    assert status == 1 and "La base de données lessons" in output and "Traceback" not in output


def test_a_server_whose_web_process_cannot_start_stops_whole(tmp_path):
    (tmp_path / "broken.py").write_text(
        "from config.settings import *\nMIDDLEWARE = [*MIDDLEWARE, 'missing.middleware']"
    )
    status, output = run(tmp_path, SERVE, DJANGO_SETTINGS_MODULE="broken", PYTHONPATH=str(tmp_path))
    assert status == 1 and "échoue à chaque démarrage" in output.splitlines()[-1]


def test_a_classroom_network_needs_no_gateway(tmp_path):
    unplugged = CABLE.format("docker", "172.17.0.1"), "ip link set docker up"
    classroom = CABLE.format("wifi", "192.168.4.2"), PLUG.format("wifi")
    _, output = run(
        tmp_path, *unplugged, *classroom, serve_and_fetch("--lan", "http://192.168.4.2:8000/join")
    )
    assert "Pour les élèves : http://192.168.4.2:8000/join" in output and "answered 200" in output
    assert "172.17" not in output


def test_of_two_networks_the_gateways_comes_first_and_the_other_can_be_chosen(tmp_path):
    networks = [
        *(CABLE.format("wifi", "192.168.4.2"), PLUG.format("wifi")),
        *(CABLE.format("vpn", "10.8.0.2"), PLUG.format("vpn"), "ip route add default dev vpn"),
    ]
    _, output = run(tmp_path, *networks, serve_and_fetch("--lan", "http://10.8.0.2:8000/join"))
    assert "answered 200" in output and "relancez avec --lan 192.168.4.2" in output
    chosen = serve_and_fetch("--lan 192.168.4.2", "http://192.168.4.2:8000/join")
    assert "answered 200" in run(tmp_path, *networks, chosen)[1]
    assert "n’a pas l’adresse 10.9.9.9" in run(tmp_path, *networks, f"{SERVE} --lan 10.9.9.9")[1]


def test_no_network_at_all_is_said(tmp_path):
    assert "aucun réseau" in run(tmp_path, f"{SERVE} --lan")[1]


def test_a_teacher_lets_a_classroom_in_and_out_with_no_terminal(tmp_path):
    wifi = CABLE.format("wifi", "192.168.4.2"), PLUG.format("wifi")
    phone = "ip address add 192.168.4.77/24 dev wifi-end", "ip route add default dev wifi"
    smoke = [sys.executable, str(Path(__file__).parents[1] / "first_run.py")]
    first_run = shlex.join([*smoke, "--classroom", "--phone", "192.168.4.77", "--", *MANAGE])
    status, output = run(tmp_path, *wifi, *phone, first_run)
    assert status == 0, output
