"""Random draws. Each has a stream of its own, so that adding one moves no other."""

from hashlib import blake2b


def draw(seed: int, round_number: int, purpose: str) -> float:
    """A uniform value in [0, 1)."""
    digest = blake2b(f"{seed}/{round_number}/{purpose}".encode(), digest_size=8).digest()
    return (int.from_bytes(digest) >> 11) / 2**53


def noise(seed: int, round_number: int, purpose: str, spread: float) -> float:
    """A uniform factor between 1 − `spread` and 1 + `spread`."""
    return 1 + spread * (2 * draw(seed, round_number, purpose) - 1)
