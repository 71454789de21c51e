"""Does this text name the card?"""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

import regex
from rapidfuzz.distance import OSA

from bot.decks.card import Card, Kind
from bot.referee.language import english
from bot.referee.text import is_chatter, without_article, without_asides, words

# In a shorter name, one changed letter too often makes another name.
MIN_LETTERS_FOR_A_SLIP = 7

_NUMERAL = regex.compile(r"\d+|[ivx]+")


class Verdict(StrEnum):
    RIGHT = "right"
    CLOSE = "close"
    WRONG = "wrong"
    CHATTER = "chatter"


def judge_guess(text: str, card: Card, cards_in_game: Sequence[Card] = ()) -> Verdict:
    """Judge the whole text as one answer: a list that holds the right name is wrong."""
    readings = _readings(text)
    if any(_names_exactly(said, card) for said in readings):
        return Verdict.RIGHT
    if is_chatter(text):
        return Verdict.CHATTER
    said = readings[-1]
    others = [other for other in cards_in_game if other != card]
    if any(_names_exactly(said, other) for other in others):
        return Verdict.WRONG
    if any(_is_slip(said, name) for name in _names(card)):
        return Verdict.RIGHT
    surname = _surname(card)
    if surname and (said == [surname] or _is_slip(said, [surname])):
        is_shared = any(_surname(other) == surname for other in others)
        return Verdict.CLOSE if is_shared else Verdict.RIGHT
    return Verdict.CLOSE if _is_part(said, card) else Verdict.WRONG


def _readings(text: str) -> list[list[str]]:
    """The text as typed, then without its "is it …", if it has one."""
    said = words(without_asides(text))
    for lead_in in map(str.split, english().lead_ins):
        if len(said) > len(lead_in) and said[: len(lead_in)] == lead_in:
            return [without_article(said), without_article(said[len(lead_in) :])]
    return [without_article(said)]


@lru_cache(maxsize=4096)
def _names(card: Card) -> list[list[str]]:
    return [without_article(words(name)) for name in card.names]


def _names_exactly(said: list[str], card: Card) -> bool:
    return bool(said) and any("".join(said) == "".join(name) for name in _names(card))


def _is_slip(said: list[str], name: list[str]) -> bool:
    typed, meant = "".join(said), "".join(name)
    return (
        len(meant) >= MIN_LETTERS_FOR_A_SLIP
        and typed[:1] == meant[:1]
        and OSA.distance(typed, meant, score_cutoff=1) <= 1
        and _numerals(said) == _numerals(name)
    )


def _numerals(name: list[str]) -> list[str]:
    return [word for word in name if _NUMERAL.fullmatch(word)]


def _surname(card: Card) -> str | None:
    name = _names(card)[0]
    if card.kind is not Kind.PERSON or len(name) < 2 or _NUMERAL.fullmatch(name[-1]):
        return None
    return name[-1]


def _is_part(said: list[str], card: Card) -> bool:
    telling = set(said) - english().small_words
    return bool(telling) and any(telling <= set(name) for name in _names(card))
