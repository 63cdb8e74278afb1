"""An OpenID Connect provider on loopback, which signs in whoever its `claims` say."""

import base64
import hashlib
import json
import secrets
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt

CLIENT_ID, SECRET = "arena", "a secret that is long enough for HS256"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, issuer = urlsplit(self.path), self.server.issuer
        if address.path == "/.well-known/openid-configuration":
            pages = {f"{name}_endpoint": name for name in ("authorization", "token", "userinfo")}
            pages |= {"jwks_uri": "keys"}
            self.reply({"issuer": issuer} | {key: f"{issuer}/{to}" for key, to in pages.items()})
        elif address.path == "/authorization":
            asked, code = dict(parse_qsl(address.query)), secrets.token_hex()
            self.server.challenges[code] = asked["code_challenge"]
            back = urlencode({"code": code, "state": asked["state"]})
            self.reply({}, 302, Location=f"{asked['redirect_uri']}?{back}")
        elif address.path == "/userinfo":
            self.reply(self.server.claims)
        else:
            self.reply({}, 404)

    def do_POST(self):
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        digest = hashlib.sha256(sent["code_verifier"].encode()).digest()
        challenge = base64.urlsafe_b64encode(digest).decode().rstrip("=")
        expected = self.server.challenges.pop(sent["code"], None), SECRET
        if (challenge, sent["client_secret"]) != expected:
            self.reply({"error": "invalid_grant"}, 400)
            return
        token = {"iss": self.server.issuer, "aud": CLIENT_ID, "exp": time.time() + 60}
        id_token = jwt.encode(token | self.server.claims, SECRET)
        self.reply({"access_token": "access", "token_type": "Bearer", "id_token": id_token})

    def reply(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in ({"Content-Type": "application/json"} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def running_provider():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.issuer = f"http://127.0.0.1:{server.server_port}"
        server.challenges, server.claims = {}, {}
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
