import pytest

from arena.models import LogEntry, Turn
from arena.tests.classroom import new_game
from common.db.batches import insert_rows, save_fields

pytestmark = pytest.mark.django_db


def test_inserted_rows_keep_their_order_and_get_their_defaults():
    game = new_game()
    game.log.all().delete()
    insert_rows(LogEntry(game=game, text=text) for text in ("100 %s", "l’été"))
    insert_rows([])
    entries = list(game.log.order_by("pk"))
    assert [(each.text, each.author) for each in entries] == [("100 %s", ""), ("l’été", "")]
    assert all(each.at >= game.created_at for each in entries)


def test_only_the_named_fields_of_the_given_rows_are_saved():
    first, second, other, *_ = Turn.objects.filter(team__game=new_game()).order_by("pk")
    for price, turn in enumerate((first, second, other)):
        turn.draft, turn.author = {"price": price}, "Léa"
    save_fields([first, second], "draft")
    stored = Turn.objects.filter(pk__in=[first.pk, second.pk, other.pk]).order_by("pk")
    assert list(stored.values_list("draft", "author")) == [
        ({"price": 0}, ""),
        ({"price": 1}, ""),
        (None, ""),
    ]
