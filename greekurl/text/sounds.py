"""The tables of `rules/sounds.toml`, as the build leaves them."""

from functools import cache
from pathlib import Path

import msgspec

SOUNDS_FILE = "sounds.json"


class Sounds(msgspec.Struct):
    greek: dict[str, str]
    latin: dict[str, list[str]]
    joined: dict[str, str]  # by spelling, as the next two are
    homophones: dict[str, str]
    units: dict[str, str]
    signs: dict[str, str]
    elot: dict[str, str]
    elot_inner: dict[str, str]
    voiceless: str
    keyboard: dict[str, str]


@cache
def sounds() -> Sounds:
    return msgspec.json.decode((Path(__file__).parent.parent / "data" / SOUNDS_FILE).read_bytes(), type=Sounds)
