from datetime import date, datetime

from django.utils import timezone
from django.utils.formats import date_format


def long_date(day: date) -> str:
    day = timezone.localdate(day) if isinstance(day, datetime) else day
    return f"{'1er' if day.day == 1 else day.day}\u00a0{date_format(day, 'F Y')}"


def ordinal(rank: int) -> str:
    """Feminine, since teams and places are what is ranked."""
    return "1ʳᵉ" if rank == 1 else f"{rank}ᵉ"
