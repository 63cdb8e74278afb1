"""What becomes of a pupil's profile and account when their seats are erased."""

from collections.abc import Collection
from typing import Any

from arena.models import Learner
from dashboard.consoles.holdings import holdings
from licensing.models import User
from licensing.roles import is_admin_address


def pupils_account(learner: Learner | None) -> User | None:
    """Staff who also play keep their account."""
    user = learner.user if learner else None
    if not user or user.institution_id or is_admin_address(user.email):
        return None
    return None if holdings(user) or user.shared_games.exists() else user


def settle_profiles(learner_ids: Collection[int], erased_names: Collection[str]) -> None:
    """An empty profile goes, with its account. Any other takes the name of what it has left."""
    for learner in Learner.objects.filter(pk__in=learner_ids).select_related("user"):
        left = learner.seats.last() or learner.memberships.last()
        if not left:
            account = pupils_account(learner)
            learner.delete()
            if account:
                account.delete()
        elif learner.name in erased_names:
            Learner.objects.filter(pk=learner.pk).update(name=left.name)


def forget_empty_profile(instance: User, **signal: Any) -> None:
    """Before an account is deleted. No code would lead to that profile any more."""
    Learner.objects.filter(user=instance, seats=None, memberships=None).delete()
