from licensing.models import User


def check_may_open_game(teacher: User) -> None:
    """Every way of opening a game asks here. With no licence recorded, access is free."""
