"""No test here connects to anything but its own server: the resolver is a stub."""

import socket
import ssl

import pytest
import trustme

from dashboard.lti.failures import PlatformError
from dashboard.lti.tests.moodle import Moodle
from dashboard.lti.wire import network
from dashboard.lti.wire.services import failures_named

PUBLIC = "93.184.215.14"


@pytest.fixture
def names(monkeypatch):
    """By name, the addresses of each look-up in turn. Only loopback can be connected to."""
    answers, resolve = {}, socket.getaddrinfo

    def stub(host, port, *others, **options):
        if host == "127.0.0.1":
            return resolve(host, port, *others, **options)
        answers.setdefault("asked", []).append(host)
        if not answers.get(host):
            raise socket.gaierror
        return [(0, 0, 0, "", (address, port)) for address in answers[host].pop(0)]

    monkeypatch.setattr(socket, "getaddrinfo", stub)
    return answers


def failure_of(url, **options):
    with pytest.raises(PlatformError) as caught, failures_named():
        network.session().get(url, **options)
    return caught.value.key


def test_a_name_with_any_private_address_is_refused(names):
    for address in (
        *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1"),
        *("0.0.0.0", "224.0.0.1", "::1", "fd00::1", "fe80::1", "fec0::1"),
        *("::ffff:10.1.2.3", "64:ff9b::10.1.2.3", "2002:a01:203::1", "::10.1.2.3"),
    ):
        names["lms.example"] = [[PUBLIC, address]]
        with pytest.raises(PlatformError, match="privée"):
            network.checked_address("https://lms.example/")
    names["lms.example"] = [[PUBLIC]]
    assert network.checked_address("https://lms.example/") == PUBLIC


def test_the_connection_goes_to_the_address_that_was_checked(names):
    names["lms.example"] = [[PUBLIC], ["127.0.0.1"]]
    assert failure_of("https://lms.example/") == "unreachable"  # The stub knows no such host.
    assert names["asked"] == ["lms.example", PUBLIC]


def test_a_redirect_is_checked_too(moodle, names):
    inside = moodle.url.replace("http://127.0.0.1", "https://inside.example")
    names["inside.example"] = [["127.0.0.1"]]
    moodle.forced["/a"] = 302, None, ("Location", f"{inside}/keys")
    assert failure_of(f"{moodle.url}/a") == "private"
    moodle.forced["/a"] = 302, None, ("Location", "/keys")
    assert network.session().get(f"{moodle.url}/a").json()["keys"]


def test_the_certificate_is_that_of_the_name(names, settings, tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("lms.example").configure_cert(context)
    authority.cert_pem.write_to_path(trusted := str(tmp_path / "authority.pem"))
    secure = Moodle(context)
    port = secure.server.server_port
    settings.ARENA_LTI_PRIVATE_HOSTS = ["lms.example", "other.example"]
    names.update({name: [["127.0.0.1"]] for name in settings.ARENA_LTI_PRIVATE_HOSTS})
    try:
        assert network.session().get(f"https://lms.example:{port}/keys", verify=trusted).ok
        assert secure.requests[0][1]["Host"] == f"lms.example:{port}"
        assert failure_of(f"https://other.example:{port}/keys", verify=trusted) == "certificate"
    finally:
        secure.close()


def test_a_silent_or_endless_platform_is_given_up(moodle, monkeypatch):
    monkeypatch.setattr(network, "MOST_BYTES", 100)
    assert failure_of(f"{moodle.url}/keys") == "unreadable"
    monkeypatch.setattr(network, "TIMEOUT_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert failure_of(f"http://127.0.0.1:{silent.getsockname()[1]}/") == "unreachable"
