"""Drafts and answers are signed with a seat's name, by which erasure finds them."""

from django.apps import apps

from arena.models import Seat


def rename_seat(seat: Seat, name: str) -> None:
    """The caller holds the game's lock, and saves the seat."""
    for model in apps.get_models():
        if {"author", "team"} <= {field.name for field in model._meta.fields}:
            signed = model._default_manager.filter(team__game=seat.game_id, author=seat.name)
            signed.update(author=name)
    seat.name = name
