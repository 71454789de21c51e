"""What a player may have meant by a message."""

import re

from bot.decks.card import Card, Kind
from bot.referee.chatter import answers_within
from bot.referee.language import name_lore
from bot.referee.lexicon import is_known
from bot.referee.names import names_of
from bot.referee.phrase import Words, without_article
from bot.referee.text import words

# Room for "is it …", a title and slips, beyond the card's longest name.
_SPARE_WORDS = 12
_SPARE_LETTERS = 40
_STRETCH = re.compile(r"([^\dix])\1{2,}|([ix])\2{3,}")


def answers_in(said: Words, card: Card, language: str) -> list[Words]:
    """Each reading, the barest last. There is none if it is far too long to name the card."""
    longest = max(map(len, card.names))
    if len(said) > longest + _SPARE_WORDS:
        return []
    said = tuple(_unstretch(word, card, language) for word in said)
    if sum(map(len, said)) > 2 * longest + _SPARE_LETTERS:
        return []
    answers = answers_within(said, language)
    bare = without_article(answers[-1], language)
    if len(bare) > 1 and _may_add_title(bare, card):
        answers.insert(-1, bare[1:])
    return answers


def _unstretch(word: str, card: Card, language: str) -> str:
    """Read "batmaaaan" as "batman", and so "barmaaaan" as "barman"."""
    if not _STRETCH.search(word):
        return word
    if any(word in name.words for name in names_of(card, language).full):
        return word
    single = _STRETCH.sub(r"\1\2", word)
    double = _STRETCH.sub(r"\1\1\2\2", word)
    return single if is_known(single, language) and not is_known(double, language) else double


def _may_add_title(said: Words, card: Card) -> bool:
    """Sir Isaac Newton is Isaac Newton, but St. James is not Henry James."""
    if card.kind in (Kind.TITLE, Kind.GROUP) or not name_lore().is_title(said[0]):
        return False
    own = words(card.name)
    if own and name_lore().is_title(own[0]):
        return False
    is_whole_name = len(said) > 2 or (len(own) == 1 and card.kind is not Kind.OTHER)
    return is_whole_name or said[0].startswith("president")
