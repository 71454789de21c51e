"""The ways to name a card: in full, and for short."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from bot.decks.card import Card, Kind
from bot.referee.language import ENGLISH, LANGUAGES, lore, name_lore, supported
from bot.referee.numbers import is_numeral
from bot.referee.phrase import Words
from bot.referee.text import words

_NOTE = re.compile(r"\([^()]*\)")
_MAX_WORDS_IN_A_PERSONS_NAME = 6


@dataclass(frozen=True, slots=True)
class Name:
    words: Words
    language: str


@dataclass(frozen=True, slots=True)
class Names:
    full: tuple[Name, ...]
    short: tuple[Name, ...]
    """A surname, or a name without its middle: enough unless another card shares it."""
    surnames: tuple[Name, ...]


@lru_cache(maxsize=1024)
def names_of(card: Card, language: str) -> Names:
    is_somebody = _is_somebody(card)
    full: list[Name] = []
    surnames: list[Name] = []
    shortened: list[Name] = []
    for text, code, is_main in written_names(card, language):
        plain = without_notes(text)
        said = tuple(words(plain, code))
        full += (Name(form, code) for form in (tuple(words(text, code)), said) if form)
        if card.kind not in (Kind.TITLE, Kind.GROUP):
            full += (Name(form, code) for form in _without_title(said))
        if card.kind is Kind.GROUP:
            full += (Name(form, code) for form in _the_other_way_round(said, code))
        # An alias has no surname: "Pop" does not name the King of Pop.
        if is_somebody and is_main and (parts := _parts_of_a_personal_name(plain, code)):
            full.append(Name(parts[-1] + sum(parts[:-1], ()), code))
            if text == card.name or not _has_small_word(parts, code):
                surnames += (Name(sum(parts[start:], ()), code) for start in range(1, len(parts)))
            if len(parts) > 2:
                shortened.append(Name(parts[0] + parts[-1], code))
            if (without_suffix := sum(parts, ())) != said:
                full.append(Name(without_suffix, code))
    # A surname stays one when the card also lists it as an alias.
    family_names = {name.words for name in surnames} - {tuple(words(card.name))}
    return Names(
        full=tuple(name for name in dict.fromkeys(full) if name.words not in family_names),
        short=tuple(dict.fromkeys(surnames + shortened)),
        surnames=tuple(dict.fromkeys(surnames)),
    )


def written_names(card: Card, language: str) -> Iterator[tuple[str, str, bool]]:
    """Each name on the card, a language to read it in, and whether it is no mere alias."""
    # A card does not say what language it is in: built-in ones are English, imported ones anything.
    for code in dict.fromkeys((language, ENGLISH)):
        for index, text in enumerate((card.name, *card.aliases)):
            yield text, code, index == 0
    for translation in card.translations:
        for index, text in enumerate(translation.names):
            yield text, supported(translation.language), index == 0


def without_notes(name: str) -> str:
    """In "Mercury (planet)", the note is for the clue-giver."""
    return _NOTE.sub(" ", name)


def _is_somebody(card: Card) -> bool:
    """Does the card's name end in a surname? Only a person's is sure to."""
    if card.kind in (Kind.TITLE, Kind.GROUP):
        return False
    parts = _parts_of_a_personal_name(without_notes(card.name), ENGLISH)
    if not parts or card.kind is Kind.PERSON:
        return bool(parts)
    known, first = name_lore(), parts[0]
    has_initials = (
        len(first[0]) == 1 and first[0] not in lore(ENGLISH).articles and "." in card.name
    )
    begins_like_a_name = first[0] in known.given_names or has_initials
    is_titled = card.kind is Kind.CHARACTER and first[0] in known.honorifics
    return (
        (begins_like_a_name or is_titled)
        and not _has_small_word(parts, ENGLISH)
        and parts[-1][-1] not in known.not_surnames
    )


def _has_small_word(parts: list[Words], language: str) -> bool:
    """What follows one may be a place or a nickname: "Diana de Gales", "Buzz l'Éclair"."""
    return any(part[0] in lore(language).small_words for part in parts[1:])


def _parts_of_a_personal_name(text: str, language: str) -> list[Words]:
    """Split at spaces, so that "Joliot-Curie" is one part. Empty if there is no surname."""
    known = name_lore()
    parts = [part for piece in text.split() if (part := tuple(words(piece, language)))]
    if len(parts) > 2 and parts[-1][0] in known.suffixes:
        parts.pop()
    if not 1 < len(parts) <= _MAX_WORDS_IN_A_PERSONS_NAME:
        return []
    surname = "".join(parts[-1])
    has_epithet = any(part[0] in known.epithet_marks for part in parts)
    is_numbered = any(is_numeral(word) for word in parts[-1])
    is_nickname = parts[0][0] in lore(language).articles and parts[0][0] != "a"
    return [] if has_epithet or is_numbered or is_nickname or len(surname) < 2 else parts


def _without_title(said: Words) -> Iterator[Words]:
    """Elizabeth II is a whole name without "Queen"; America is none without "Captain"."""
    if len(said) > 2 and name_lore().is_title(said[0]):
        rest = said[1:]
        if not any(rest[0] in lore(code).small_words for code in LANGUAGES):
            yield rest


def _the_other_way_round(said: Words, language: str) -> Iterator[Words]:
    """Jerry and Tom are Tom and Jerry."""
    if len(said) == 3 and said[1] == lore(language).ampersand:
        yield said[::-1]
