"""What a teacher chooses about roles."""

from pydantic import BaseModel

from arena.models import Game

KEY = "roles"


class RoleOptions(BaseModel):
    roles_rotate: bool = False


def has_roles(game: Game) -> bool:
    return bool(game.teacher_options.get(KEY) and game.economy_rules)


def role_options(game: Game) -> RoleOptions:
    return RoleOptions.model_validate(game.teacher_options)
