"""A small platform on loopback, which answers as Moodle does, and browsers that go through it."""

import json
import threading
import time
from datetime import datetime
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from django.test import Client

from arena.tests.classroom import inputs_of

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP = "https://purl.imsglobal.org/spec/lti-dl/claim/"
AGS = "https://purl.imsglobal.org/spec/lti-ags/"
NRPS = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
LEARNER = "http://purl.imsglobal.org/vocab/lis/v2/membership#Learner"
INSTRUCTOR = "http://purl.imsglobal.org/vocab/lis/v2/membership#Instructor"
FRAMED, OURS = {"Sec-Fetch-Dest": "iframe"}, {"Sec-Fetch-Site": "same-origin"}


@cache
def key(name):
    return rsa.generate_private_key(65537, 2048)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        status, answer, *headers = self.server.moodle.answer(self.path, self.headers, body)
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


class Moodle:
    def __init__(self, tls=None):
        self.server = HTTPServer(("127.0.0.1", 0), Handler)
        if tls:
            self.server.socket = tls.wrap_socket(self.server.socket, server_side=True)
        self.server.moodle, self.url = self, f"http://127.0.0.1:{self.server.server_port}"
        self.key_id, self.members, self.columns = "first", {}, []
        self.marks, self.stamps, self.requests, self.forced = {}, {}, [], {}
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()

    def settings(self):
        return {
            "name": "Moodle",
            "issuer": self.url,
            "client_id": "arena",
            "deployment_id": "1",
            "login_url": f"{self.url}/auth",
            "token_url": f"{self.url}/token",
            "keys_url": f"{self.url}/keys",
        }

    def asked(self, path):
        return [each for each in self.requests if urlsplit(each[0]).path == path]

    def answer(self, address, headers, body):
        self.requests.append((address, headers, body))
        path, query = urlsplit(address).path, dict(parse_qsl(urlsplit(address).query))
        if path in self.forced:
            return self.forced[path]
        if path == "/keys":
            public = jwt.algorithms.RSAAlgorithm.to_jwk(key(self.key_id).public_key(), as_dict=True)
            return 200, {"keys": [public | {"kid": self.key_id}]}
        if path == "/token":
            return 200, {"access_token": dict(parse_qsl(body))["scope"], "expires_in": 3600}
        if path == "/configuration":
            return 200, {
                "issuer": self.url,
                "authorization_endpoint": f"{self.url}/auth",
                "token_endpoint": f"{self.url}/token",
                "jwks_uri": f"{self.url}/keys",
                "registration_endpoint": f"{self.url}/register",
                "https://purl.imsglobal.org/spec/lti-platform-configuration": {},
            }
        if path == "/register":
            tool = {
                "https://purl.imsglobal.org/spec/lti-tool-configuration": {"deployment_id": "7"}
            }
            return 200, {"client_id": "registered"} | tool
        if path == "/members":
            return self._members(int(query.get("from", 0)))
        if path == "/columns":
            if not body:
                return 200, self.columns
            self.columns.append(json.loads(body) | {"id": f"{self.url}/column?type_id=1"})
            return 201, self.columns[-1]
        if path == "/column/scores" and query == {"type_id": "1"}:
            return self._score(json.loads(body), headers)
        return 404, None

    def _members(self, start):
        people = [
            {
                "user_id": subject,
                "name": name,
                "roles": ["Learner"],
                "email": "kept@nowhere.example",
            }
            for subject, name in self.members.items()
        ]
        people.append({"user_id": "t", "name": "Mme Durand", "roles": ["Instructor"]})
        people.append({"user_id": "i", "name": "Parti", "roles": ["Learner"], "status": "Inactive"})
        size = max(2, len(people) // 2)
        more = [("Link", f'<{self.url}/members?from={start + size}>; rel="next"')]
        return 200, {"members": people[start : start + size]}, *more[: start + size < len(people)]

    def _score(self, score, headers):
        subject, stamp = score["userId"], datetime.fromisoformat(score["timestamp"]).timestamp()
        if headers["Authorization"] != f"Bearer {AGS}scope/score":
            return 401, None
        if subject not in self.members:
            return 400, None
        if int(stamp) <= self.stamps.get(subject, 0):
            return 409, None
        self.stamps[subject] = int(stamp)
        is_graded = score["gradingProgress"] == "FullyGraded"
        self.marks[subject] = (score["scoreGiven"], score["scoreMaximum"]) if is_graded else None
        return 200, None

    def signed(self, browser, subject, name, role=LEARNER, *, link="", signer=None, **changes):
        """The form that it would have the browser send."""
        asking = {"iss": self.url, "client_id": "arena", "login_hint": subject}
        asked = dict(parse_qsl(urlsplit(browser.post("/lti/login", asking)["Location"]).query))
        claims = {
            "iss": self.url,
            "aud": asked["client_id"],
            "nonce": asked["nonce"],
            "iat": int(time.time()),
            "exp": int(time.time()) + 60,
            "sub": subject,
            "name": name,
            "email": "kept@nowhere.example",
            LTI + "version": "1.3.0",
            LTI + "deployment_id": "1",
            LTI + "roles": [role],
            LTI + "context": {"id": "2", "title": "Gestion L2"},
            NRPS: {"context_memberships_url": f"{self.url}/members"},
        }
        if link:
            claims[LTI + "message_type"] = "LtiResourceLinkRequest"
            claims[LTI + "resource_link"] = {"id": "3"}
            claims[LTI + "custom"] = {"arena_link": link}
            claims[AGS + "claim/endpoint"] = {
                "scope": [AGS + "scope/score"],
                "lineitem": f"{self.url}/column?type_id=1",
            }
        else:
            claims[LTI + "message_type"] = "LtiDeepLinkingRequest"
            claims[DEEP + "deep_linking_settings"] = {
                "deep_link_return_url": f"{self.url}/return",
                "accept_types": ["ltiResourceLink"],
                "accept_presentation_document_targets": ["window"],
                "data": "echo",
            }
        token = jwt.encode(
            claims | changes, key(signer or self.key_id), "RS256", {"kid": self.key_id}
        )
        return {"state": asked["state"], "id_token": token}

    def launch(self, subject, name, role=LEARNER, *, browser=None, **options):
        """In a window of its own, to the page where it ends."""
        browser = browser or Client()
        form = self.signed(browser, subject, name, role, **options)
        return browser.post("/lti/launch", form, follow=True)

    def picker(self, subject="t", role=INSTRUCTOR, **changes):
        form = self.signed(Client(), subject, "Mme Durand", role, **changes)
        return Client().post("/lti/launch", form, headers=FRAMED)

    def pick(self, choice, **changes):
        """What it is told of the activity, checked against the published keys."""
        form = inputs_of(self.picker(**changes)) | {"choice": choice}
        token = inputs_of(Client().post("/lti/choisir", form, headers=OURS))["JWT"]
        keys = jwt.PyJWKSet.from_dict(Client().get("/lti/jwks").json())
        public = keys[jwt.get_unverified_header(token)["kid"]].key
        return jwt.decode(token, public, ["RS256"], audience=self.url, issuer="arena")

    def link_to(self, game, activity="", **changes):
        answer = self.pick(f"{game.slug}:{activity}", **changes)
        return answer[DEEP + "content_items"][0]["custom"]["arena_link"]
