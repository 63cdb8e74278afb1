"""What a teacher chooses about the bank."""

from pydantic import BaseModel

from arena.models import Game

KEY, LEVER = "bank", "borrowing"


class BankOptions(BaseModel):
    teacher_is_banker: bool = False


def can_borrow(game: Game) -> bool:
    rules = game.economy_rules
    return bool(rules and LEVER in rules.setup.open_names)


def has_bank(game: Game) -> bool:
    return bool(game.teacher_options.get(KEY)) and can_borrow(game)


def bank_options(game: Game) -> BankOptions:
    return BankOptions.model_validate(game.teacher_options)
