from datetime import timedelta

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from common.models import Strike

BEFORE = ("licensing", "0003_folded_name")


@pytest.mark.django_db(transaction=True)
def test_an_upgrade_keeps_the_attempts_that_were_counted():
    expiry = timezone.now() + timedelta(minutes=5)
    before = MigrationExecutor(connection).migrate([BEFORE]).apps
    before.get_model("licensing", "Strike").objects.create(key="a guesser", expires_at=expiry)
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    assert list(Strike.objects.values_list("key", "expires_at")) == [("a guesser", expiry)]
