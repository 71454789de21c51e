"""A Time's Up! card."""

from enum import StrEnum

from msgspec import Struct


class Kind(StrEnum):
    PERSON = "person"
    CHARACTER = "character"
    GROUP = "group"
    TITLE = "title"


class Side(StrEnum):
    YELLOW = "yellow"
    BLUE = "blue"


class Card(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    kind: Kind
    side: Side
    aliases: tuple[str, ...]

    @property
    def names(self) -> tuple[str, ...]:
        """Every way to name the card in full."""
        return (self.name, *self.aliases)
