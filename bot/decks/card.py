"""A Time's Up! card."""

from enum import StrEnum

from msgspec import Struct


class Kind(StrEnum):
    PERSON = "person"
    CHARACTER = "character"
    GROUP = "group"
    TITLE = "title"
    OTHER = "other"
    """Anything else, and a card whose author gave no kind."""


class Side(StrEnum):
    YELLOW = "yellow"
    BLUE = "blue"


class Translation(Struct, frozen=True, forbid_unknown_fields=True):
    language: str
    names: tuple[str, ...]
    """The card's name in that language, then its aliases."""


class Card(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    kind: Kind
    side: Side | None
    """None is on both sides."""
    aliases: tuple[str, ...]
    translations: tuple[Translation, ...]
    hint: str

    @property
    def names(self) -> tuple[str, ...]:
        """Every way to name the card in full, in any language."""
        translated = (name for translation in self.translations for name in translation.names)
        return tuple(dict.fromkeys((self.name, *self.aliases, *translated)))

    def name_in(self, language: str) -> str:
        translated = (each.names[0] for each in self.translations if each.language == language)
        return next(translated, self.name)


def new_card(
    name: str,
    kind: Kind = Kind.OTHER,
    *,
    side: Side | None = None,
    aliases: tuple[str, ...] = (),
    translations: tuple[Translation, ...] = (),
    hint: str = "",
) -> Card:
    """`Card` itself has no defaults, so that a damaged snapshot cannot load."""
    return Card(name, kind, side, aliases, translations, hint)
