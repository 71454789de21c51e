"""Is this typed clue fair?"""

import re
from functools import cache

import regex

from bot.decks.card import Card
from bot.referee.chatter import is_chatter
from bot.referee.foul import Foul
from bot.referee.giveaways import giveaway
from bot.referee.language import ENGLISH, lore, supported, with_english
from bot.referee.text import (
    CUSTOM_EMOJI,
    EMOJI,
    LINK,
    folded,
    unstretched,
    without_asides,
    without_markup,
    words,
)

_MAX_HYPHENS = 2
_BETWEEN_WORDS = re.compile(r"[\s_,;:/\\+|&·•\u2800\u3164]+|[.!?…](?=\w\w)")
_HYPHEN = re.compile(r"\w[-‐‑–—]+(?=\w)")
# Flags, keycaps, and the emoji that are pictures of letters or digits.
_WRITING_EMOJI = regex.compile(
    r"[\p{Regional_Indicator}\U000E0020-\U000E007F\u20e3\U0001F170-\U0001F251"
    r"\U0001F519-\U0001F524\U0001F4AF\u2139\u24c2\u2122\u00a9\u00ae\u3297\u3299]"
)


def judge_clue(
    text: str,
    card: Card,
    round_number: int,
    *,
    language: str = ENGLISH,
    earlier: str = "",
    has_picture: bool = False,
) -> Foul | None:
    """Return what is wrong with a clue. `earlier` is the clue already given for this card."""
    language = supported(language)
    if has_picture or LINK.search(text):
        return Foul.PICTURE
    if foul := giveaway(text, card, language):
        return foul
    if round_number == 3:
        return _judge_mime(text, language)
    if EMOJI.search(text) or CUSTOM_EMOJI.search(text):
        return Foul.EMOJI
    return _judge_one_word(text, earlier) if round_number == 2 else None


def is_small_talk(text: str, card: Card, round_number: int, *, language: str = ENGLISH) -> bool:
    """Is this "lol", "?" or a `//` aside from the clue-giver, rather than a clue or a foul?"""
    language, spoken = supported(language), without_asides(text)
    said = words(spoken, language)
    if not is_chatter(said, language) or giveaway(text, card, language):
        return False
    if any(pattern.search(spoken) for pattern in (EMOJI, CUSTOM_EMOJI, LINK)):
        return False
    is_sound_effect = round_number == 3 and bool(said) and _judge_mime(spoken, language) is None
    return not is_sound_effect


def sound_effects(language: str = ENGLISH) -> tuple[str, ...]:
    """What may be typed in round 3. The English ones are allowed in every language."""
    return lore(supported(language)).sounds


def _spoken(text: str) -> set[str]:
    """The distinct words of a clue. "Jack-o'-lantern" is one word; "dark_knight" is two."""
    pieces = set(_BETWEEN_WORDS.split(without_markup(text)))
    return {folded(piece).replace(" ", "").replace("'", "") for piece in pieces} - {""}


def _judge_one_word(text: str, earlier: str) -> Foul | None:
    spoken = _spoken(text)
    if len(spoken) > 1 or any(
        len(_HYPHEN.findall(piece)) > _MAX_HYPHENS for piece in set(text.split())
    ):
        return Foul.MANY_WORDS
    return Foul.SECOND_WORD if len(spoken | _spoken(earlier)) > 1 else None


def _judge_mime(text: str, language: str) -> Foul | None:
    if _WRITING_EMOJI.search(text):
        return Foul.WRITING_EMOJI
    is_noise = all(
        len(word) > 1 and _sounds(language).fullmatch(unstretched(word))
        for word in set(words(text, language))
    )
    return None if is_noise else Foul.SPEECH


@cache
def _sounds(language: str) -> re.Pattern[str]:
    """One listed sound, said any number of times in a row: "ha", "hahaha"."""
    sounds = (sound for code in with_english(language) for sound in sound_effects(code))
    return re.compile("|".join(f"(?:{unstretched(sound)})+" for sound in sounds))
