"""Is this typed clue fair?"""

from enum import StrEnum
from functools import cache

import regex

from bot.decks.card import Card
from bot.referee.language import english
from bot.referee.text import (
    CUSTOM_EMOJI,
    EMOJI,
    LINK,
    is_chatter,
    unstretched,
    without_article,
    without_asides,
    words,
)

_ENDINGS = ("s", "es", "ed", "ing", "er", "ers")
_MIN_STEM_LETTERS = 4
# Flags, keycaps, and the emoji that are pictures of letters or digits.
_WRITING_EMOJI = regex.compile(
    r"[\p{Regional_Indicator}\U000E0020-\U000E007F\u20e3\U0001F170-\U0001F251"
    r"\U0001F519-\U0001F524\U0001F4AF\u2139\u24c2\u2122\u00a9\u00ae\u3297\u3299]"
)


class Foul(StrEnum):
    NAMES_CARD = "names_card"
    PICTURE = "picture"
    EMOJI = "emoji"
    MANY_WORDS = "many_words"
    SECOND_WORD = "second_word"
    SPEECH = "speech"
    WRITING_EMOJI = "writing_emoji"


def judge_clue(
    text: str, card: Card, round_number: int, *, earlier: str = "", has_picture: bool = False
) -> Foul | None:
    """Return what is wrong with a clue. `earlier` is the clue already given for this card."""
    if has_picture or LINK.search(text):
        return Foul.PICTURE
    if _gives_away(text, card):
        return Foul.NAMES_CARD
    if round_number == 3:
        return _judge_mime(text)
    if EMOJI.search(text) or CUSTOM_EMOJI.search(text):
        return Foul.EMOJI
    return _judge_one_word(text, earlier) if round_number == 2 else None


def is_small_talk(text: str, card: Card, round_number: int) -> bool:
    """Is this "lol", "?" or a `//` aside from the clue-giver, rather than a clue or a foul?"""
    said = without_asides(text)
    if not is_chatter(text) or _gives_away(text, card):
        return False
    if any(pattern.search(said) for pattern in (EMOJI, CUSTOM_EMOJI, LINK)):
        return False
    is_sound_effect = round_number == 3 and bool(words(said)) and _judge_mime(said) is None
    return not is_sound_effect


def _gives_away(text: str, card: Card) -> bool:
    """Does the text hold a word of the card, or spell it out?"""
    said = words(CUSTOM_EMOJI.sub(r" \1 ", text))
    # An alias is a right answer, so it is forbidden whole; its single words are ordinary clues.
    in_one_piece = {"".join(without_article(words(name))) for name in card.names}
    forbidden = set(words(card.name)) - english().small_words
    return any(_is_family(word, taboo) for word in said for taboo in forbidden) or any(
        _runs_together(said, target) for target in in_one_piece | forbidden
    )


def _is_family(word: str, taboo: str) -> bool:
    stem, longer = sorted((word, taboo), key=len)
    return len(stem) >= _MIN_STEM_LETTERS and any(longer == stem + end for end in _ENDINGS)


def _runs_together(said: list[str], target: str) -> bool:
    """Do some neighbouring words spell the target, as "bat man" and "b a t m a n" do?"""
    for start in range(len(said)):
        rest = target
        for index in range(start, len(said)):
            if not rest.startswith(said[index]):
                break
            rest = rest.removeprefix(said[index])
            if not rest:
                return True
    return False


def _spoken(text: str) -> set[str]:
    """The distinct words of a clue. "Jack-o'-lantern" is one word; "dark_knight" is two."""
    pieces = regex.split(r"[\s_,;/+|&]+|\.(?=\w\w)", text)
    return {"".join(words(piece)) for piece in pieces} - {""}


def _judge_one_word(text: str, earlier: str) -> Foul | None:
    spoken = _spoken(text)
    if len(spoken) > 1 or any(piece.strip("-").count("-") > 2 for piece in text.split()):
        return Foul.MANY_WORDS
    return Foul.SECOND_WORD if len(spoken | _spoken(earlier)) > 1 else None


def _judge_mime(text: str) -> Foul | None:
    if _WRITING_EMOJI.search(text):
        return Foul.WRITING_EMOJI
    is_noise = all(_sounds().fullmatch(unstretched(word)) and len(word) > 1 for word in words(text))
    return None if is_noise else Foul.SPEECH


@cache
def _sounds() -> regex.Pattern[str]:
    """One listed sound, said any number of times in a row: "ha", "hahaha"."""
    return regex.compile("|".join(f"(?:{unstretched(sound)})+" for sound in english().sounds))
