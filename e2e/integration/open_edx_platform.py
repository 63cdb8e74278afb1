"""A course whose LTI messages are all made and checked by Open edX's `LtiAdvantageConsumer`.

That library is AGPL. This program runs in an environment of its own, and nothing imports it.
Its arguments are its port and Business Arena's address.
"""

import json
import sys
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from django.conf import settings

settings.configure(PLATFORM_NAME="Campus")

from lti_consumer.data import Lti1p3LaunchData  # noqa: E402
from lti_consumer.lti_1p3.consumer import LtiAdvantageConsumer  # noqa: E402
from lti_consumer.utils import get_data_from_cache  # noqa: E402

PORT, TOOL = int(sys.argv[1]), sys.argv[2]
SITE = f"http://localhost:{PORT}"  # To a browser, another site than 127.0.0.1.
PEOPLE = {"durand": ("Anne Durand", "staff"), "lea": ("Léa Martin", "student")}
PEOPLE["sam"] = "Sam Roy", "student"
SCOPE = "https://purl.imsglobal.org/spec/lti-"
activity, scores, last_launch = {}, {}, {}


def new_key():
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    key = rsa.generate_private_key(65537, 2048)
    return key.private_bytes(*form, serialization.NoEncryption()).decode()


def new_consumer(key):
    launch = f"{TOOL}/lti/launch"
    consumer = LtiAdvantageConsumer(
        *(SITE, f"{TOOL}/lti/login", launch, "arena", "1", key, "key", [launch]),
        tool_keyset_url=f"{TOOL}/lti/jwks",
    )
    consumer.enable_deep_linking(launch, f"{SITE}/picked")
    consumer.enable_ags(f"{SITE}/columns", f"{SITE}/columns/1")
    consumer.enable_nrps(f"{SITE}/members")
    consumer.set_context_claim("course-v1:IAE+L2", context_title="Gestion L2")
    consumer.set_resource_link_claim("block-1")
    return consumer


CONSUMER, FORGER = new_consumer(new_key()), new_consumer(new_key())


def course(sent):
    kind = "LtiResourceLinkRequest" if activity else "LtiDeepLinkingRequest"
    user = sent["user"]
    data = Lti1p3LaunchData(user, PEOPLE[user][1], sent.get("signer"), "block-1", message_type=kind)
    address = escape(CONSUMER.prepare_preflight_url(data))
    if "window" in sent:
        return f'<a href="{address}" target="_blank">Ouvrir</a>'
    return f'<iframe title="Outil" src="{address}" style="width:100%;height:95vh"></iframe>'


def authorize(sent):
    data = get_data_from_cache(sent["lti_message_hint"])
    consumer = FORGER if data.config_id == "forger" else CONSUMER
    consumer.set_user_data(data.user_id, data.user_role, PEOPLE[data.user_id][0])
    consumer.set_dl_content_launch_parameters(activity.get("url"), activity.get("custom"))
    last_launch.update(consumer.generate_launch_request(sent))
    return send_launch(sent)


def send_launch(sent):
    fields = "".join(f'<input name="{k}" value="{escape(v)}">' for k, v in last_launch.items())
    form = f'<form method="post" action="{TOOL}/lti/launch">{fields}</form>'
    return f"{form}<script>document.forms[0].submit()</script>"


def picked(sent):
    (item,) = CONSUMER.check_and_decode_deep_linking_token(sent["JWT"])
    activity.update(item)
    return f"<p>Ajouté : {escape(item['title'])}</p>"


def members(sent):
    assert CONSUMER.check_token(sent["bearer"], [f"{SCOPE}nrps/scope/contextmembership.readonly"])
    roles = {"staff": "Instructor", "student": "Learner"}
    vocabulary = "http://purl.imsglobal.org/vocab/lis/v2/membership#"
    return {
        "members": [
            {"user_id": user, "name": name, "roles": [vocabulary + roles[role]]}
            for user, (name, role) in PEOPLE.items()
        ]
    }


def score(sent):
    assert CONSUMER.check_token(sent["bearer"], [f"{SCOPE}ags/scope/score"])
    scores[sent["userId"]] = sent["scoreGiven"], sent["scoreMaximum"]
    return {}


PAGES = {
    "/course": course,
    "/authorize": authorize,
    "/replay": send_launch,
    "/picked": picked,
    "/keys": lambda sent: CONSUMER.get_public_keyset(),
    "/token": CONSUMER.access_token,
    "/members": members,
    "/columns/1/scores": score,
    "/scores": lambda sent: scores,
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        sent = json.loads(body) if body.startswith("{") else dict(parse_qsl(body or address.query))
        sent["bearer"] = self.headers.get("Authorization", "").removeprefix("Bearer ")
        answer = PAGES.get(address.path, lambda sent: "")(sent)
        is_page = isinstance(answer, str)
        self.send_response(200)
        self.send_header(
            "Content-Type", "text/html; charset=utf-8" if is_page else "application/json"
        )
        self.end_headers()
        self.wfile.write((answer if is_page else json.dumps(answer)).encode())

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


ThreadingHTTPServer(("127.0.0.1", PORT), Handler).serve_forever()
