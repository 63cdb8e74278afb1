"""A face for any name: the same name always gets the same parts."""

from functools import lru_cache
from hashlib import sha256
from typing import Literal, NamedTuple

Look = Literal["", "feminine", "masculine"]

_BLACK, _BROWN, _AUBURN, _FAIR, _GREY = "#2b2233", "#4d2f22", "#9a4a24", "#d9a441", "#a9adbf"
# Each skin, with the colours of hair that stand out against it.
SKINS = {
    "#f9d5b8": (_BROWN, _AUBURN, _FAIR, _GREY),
    "#eebb94": (_BLACK, _BROWN, _AUBURN),
    "#d49a6a": (_BLACK, _BROWN),
    "#b07246": (_BLACK,),
    "#8d5835": (_BLACK, _BLACK, _GREY),
}
# Each is a garment and the backdrop that sets it off.
OUTFITS = (
    ("#3b3fd0", "#d9dbfb"),
    ("#12866f", "#c9eee3"),
    ("#c2410c", "#fde0c5"),
    ("#b83280", "#fbd9ea"),
    ("#27304f", "#fdeab3"),
    ("#0b7bc1", "#cfe9fa"),
)
HAIRCUTS = {
    "feminine": ("bob", "long", "bun", "curls"),
    "masculine": ("parted", "cropped", "quiff", "bald"),
    "": ("bob", "parted", "curls", "quiff", "cropped"),  # These suit any name.
}


class Face(NamedTuple):
    skin: str
    hair: str
    haircut: str
    garment: str
    backdrop: str
    collar: int
    has_glasses: bool
    has_beard: bool
    has_earrings: bool


@lru_cache(maxsize=512)
def face_of(key: str, look: Look = "") -> Face:
    skin, hair, cut, outfit, collar, glasses, extra, *_ = sha256(key.encode()).digest()
    haircuts, (tone, hairs) = HAIRCUTS[look], list(SKINS.items())[skin % len(SKINS)]
    return Face(
        tone,
        hairs[hair % len(hairs)],
        haircuts[cut % len(haircuts)],
        *OUTFITS[outfit % len(OUTFITS)],
        collar=collar % 3,
        has_glasses=glasses % 3 == 0,
        has_beard=look == "masculine" and extra % 2 == 0,
        has_earrings=look == "feminine" and extra % 2 == 0,
    )
