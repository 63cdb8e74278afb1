"""Codes that people read off a projector and type."""

import secrets
import unicodedata

# No two of these look alike: no 0/O/Q, 1/I/L, 2/Z, 5/S, 6/G, 8/B or U/V.
ALPHABET = "ACDEFHJKMNPRTWXY3479"
GAME_CODE_LENGTH = 8
RECOVERY_CODE_LENGTH = 12
GROUP = 4
LONGEST_TYPED = 100  # Normalising a run of accents costs the square of its length.


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def code_from(digest: bytes, length: int) -> str:
    number = int.from_bytes(digest)
    return "".join(ALPHABET[number // len(ALPHABET) ** i % len(ALPHABET)] for i in range(length))


def normalise(typed: str) -> str:
    plain = unicodedata.normalize("NFKC", typed.strip()[:LONGEST_TYPED])
    return "".join(filter(str.isalnum, plain)).upper()


def spaced(code: str) -> str:
    return " ".join(code[start : start + GROUP] for start in range(0, len(code), GROUP))
