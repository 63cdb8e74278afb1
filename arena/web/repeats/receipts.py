"""The record of a form that was sent, and of the answer that it got."""

import json
import time
import zlib
from base64 import urlsafe_b64encode
from datetime import timedelta
from hashlib import file_digest
from typing import Any

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

from arena.models import Receipt
from arena.web.sign_in.identity import identities
from common.db.transactions import unhurried_transaction
from common.web.htmx import htmx_of

# An answer may show a secret, so it does not outlast the pause that locks a shared computer.
ANSWER_LIFETIME = timedelta(minutes=15)
RECEIPT_LIFETIME = timedelta(days=14)  # As long as a session.
ABANDONED_AFTER = timedelta(minutes=2)  # The server must have stopped in the middle of the work.
WAIT_SECONDS = 10
LOOK_EVERY_SECONDS = 0.05


class Sending:
    """One form, as one page drew it and one browser filled it in.

    Django masks the CSRF token anew for every page, which makes it that page's serial number.
    Signing in or out changes a cookie, so the next person never gets the last one's answers.
    """

    def __init__(self, request: HttpRequest) -> None:
        cookies = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
        content = [
            request.get_full_path(),
            bool(htmx_of(request)),
            [request.COOKIES.get(name) for name in cookies],
            [each.label for each in identities(request)],
            sorted(request.POST.lists()),
            [_digest_of(file) for _, files in request.FILES.lists() for file in files],
        ]
        secret = salted_hmac(__name__, json.dumps(content), algorithm="sha512").digest()
        self.digest, self._seal = secret[:32].hex(), Fernet(urlsafe_b64encode(secret[32:]))
        self._receipts = Receipt.objects.filter(digest=self.digest)

    def claim(self) -> Receipt | None:
        """None if the work is this request's to do. Otherwise the first one's receipt."""
        give_up_at = time.monotonic() + WAIT_SECONDS
        while True:
            receipt = self._receipts.first()
            if receipt is None:
                if self._begin():
                    return None
            elif receipt.is_done or time.monotonic() > give_up_at:
                return receipt
            elif receipt.sent_at < timezone.now() - ABANDONED_AFTER:
                self._receipts.filter(sent_at=receipt.sent_at, is_done=False).delete()
            else:
                time.sleep(LOOK_EVERY_SECONDS)

    def release(self) -> None:
        with unhurried_transaction():
            self._receipts.delete()

    def record(self, response: HttpResponse) -> None:
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        answer = json.dumps([response.status_code, dict(response.headers), cookies, response.text])
        sealed = self._seal.encrypt(zlib.compress(answer.encode(), level=1))
        with unhurried_transaction():
            self._receipts.update(is_done=True, sealed_answer=sealed)

    def answer_in(self, receipt: Receipt) -> HttpResponse | None:
        if not receipt.sealed_answer or receipt.sent_at < timezone.now() - ANSWER_LIFETIME:
            return None
        answer = zlib.decompress(self._seal.decrypt(bytes(receipt.sealed_answer)))
        status, headers, cookies, text = json.loads(answer)
        if location := headers.get("Location"):
            response: HttpResponse = HttpResponseRedirect(location, status=status, headers=headers)
        else:
            response = HttpResponse(text, status=status, headers=headers)
        for cookie in cookies:
            response.cookies.load(cookie)
        return response

    def _begin(self) -> bool:
        try:
            with unhurried_transaction():
                Receipt.objects.create(digest=self.digest)
        except IntegrityError:
            return False
        return True


def release_unfinished_receipts() -> None:
    """For a server that starts, if no other one can be at work on them."""
    Receipt.objects.filter(is_done=False).delete()


def discard_old_receipts() -> None:
    now = timezone.now()
    Receipt.objects.filter(sent_at__lt=now - RECEIPT_LIFETIME).delete()
    answered = Receipt.objects.filter(sealed_answer__isnull=False)
    answered.filter(sent_at__lt=now - ANSWER_LIFETIME).update(sealed_answer=None)


def _digest_of(upload: Any) -> str:
    digest = file_digest(upload.file, "sha256").hexdigest()
    upload.seek(0)
    return digest
