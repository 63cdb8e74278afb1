"""Addresses, worked out once. A page holds some twenty, and `reverse` is slow."""

from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=16_384)
def link(name: str, *arguments: str) -> str:
    return reverse(name, args=arguments)
