"""The word lists that the referee consults."""

from functools import cache
from importlib.resources import files

import msgspec


class Language(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    ampersand: str
    articles: frozenset[str]
    small_words: frozenset[str]
    lead_ins: tuple[str, ...]
    chatter: frozenset[str]
    sounds: tuple[str, ...]


@cache
def english() -> Language:
    source = files("bot") / "data" / "referee" / "en.toml"
    return msgspec.toml.decode(source.read_bytes(), type=Language)
