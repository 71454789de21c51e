"""Talk that is no answer: "lol", and the "is it …?" around a guess."""

import re
from collections.abc import Sequence
from functools import cache

from bot.referee.language import lore, with_english
from bot.referee.text import unstretched

_MAX_PHRASE_WORDS = 4
_MAX_PHRASE_LETTERS = 200
_MAX_CHATTER_WORDS = 8
_MAX_PHRASES_AROUND = 4
_LAUGHTER = re.compile(r"a?(?:h[aei]|j[aeis]){2,}[hj]?")


def is_chatter(said: Sequence[str], language: str) -> bool:
    if len(said) > _MAX_CHATTER_WORDS:
        return False
    return not said or any(
        _is_listed(" ".join(said[:length]), language) and is_chatter(said[length:], language)
        for length in range(1, min(len(said), _MAX_PHRASE_WORDS) + 1)
    )


def _is_listed(phrase: str, language: str) -> bool:
    if len(phrase) > _MAX_PHRASE_LETTERS:
        return False
    plain = unstretched(phrase)
    is_listed = phrase in _chatter(language) or (plain != phrase and plain in _stretchy(language))
    return is_listed or bool(_LAUGHTER.fullmatch(plain))


@cache
def _chatter(language: str) -> frozenset[str]:
    return frozenset(phrase for code in with_english(language) for phrase in lore(code).chatter)


@cache
def _stretchy(language: str) -> frozenset[str]:
    """So that "sorryyy" is "sorry"."""
    return frozenset(map(unstretched, _chatter(language)))


def answers_within(said: tuple[str, ...], language: str) -> list[tuple[str, ...]]:
    """The words as typed, then with less and less of the talk around them.

    Every stage is kept, because a name can begin like a lead-in: "is it It's a Wonderful Life".
    """
    answers = [said]
    for _ in range(_MAX_PHRASES_AROUND):
        shorter = _without_lead_in(answers[-1], language)
        shorter = shorter or _without_lead_out(answers[-1], language)
        if not shorter:
            break
        answers.append(shorter)
    return [*answers, *_said_once(answers[-1])]


def _without_lead_in(said: tuple[str, ...], language: str) -> tuple[str, ...]:
    for length in _phrase_lengths(said):
        phrase = " ".join(said[:length])
        is_lead_in = any(phrase in lore(code).lead_ins for code in with_english(language))
        if is_lead_in or _is_listed(phrase, language):
            return said[length:]
    return ()


def _without_lead_out(said: tuple[str, ...], language: str) -> tuple[str, ...]:
    for length in _phrase_lengths(said):
        phrase = " ".join(said[-length:])
        is_lead_out = any(phrase in lore(code).lead_outs for code in with_english(language))
        if is_lead_out or _is_listed(phrase, language):
            return said[:-length]
    return ()


def _phrase_lengths(said: tuple[str, ...]) -> range:
    return range(min(_MAX_PHRASE_WORDS, len(said) - 1), 0, -1)


def _said_once(said: tuple[str, ...]) -> list[tuple[str, ...]]:
    """An excited "batman batman" is one answer, not a list."""
    for times in (3, 2):
        once = said[: len(said) // times]
        if once and once * times == said and len("".join(once)) > 2:
            return [once]
    return []
