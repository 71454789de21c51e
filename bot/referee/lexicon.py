"""Is this a real word or name? pyspellchecker's dictionaries, packed small."""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from bot.referee.language import ENGLISH, name_lore, with_english
from bot.referee.text import folded

# The count that pyspellchecker gives to words that its corpus of subtitles hardly has.
_RARE_COUNT = 50
_SHELF_LETTERS = 3
_ENTRY = re.compile(r'"([^"\'\s]+)":\s*(\d+)')
# Its Spanish dictionary has no plurals, diminutives or most feminine forms.
_SPANISH_INFLECTIONS = (("s", ""), ("es", ""), ("a", "o"), ("as", "o"), ("ito", "o"), ("ita", "a"))


class WordList:
    """Words joined into one string for each beginning: a tenth of the memory of a set."""

    def __init__(self, shelves: Iterable[tuple[str, bytearray]]) -> None:
        self._shelves = {beginning: f" {shelf.decode()}" for beginning, shelf in shelves}

    def __contains__(self, word: str) -> bool:
        return f" {word} " in self._shelves.get(word[:_SHELF_LETTERS], "")

    def beginning_like(self, word: str) -> list[str]:
        return self._shelves.get(word[:_SHELF_LETTERS], "").split()


def is_common(word: str, language: str) -> bool:
    """Is this a word or a name that most players know?"""
    if word in name_lore().given_names or word in name_lore().other_names:
        return True
    if word in _dictionary(language)[0]:
        return True
    return language != ENGLISH and (
        word in _dictionary(ENGLISH)[0] or _is_inflected(word, language)
    )


def is_known(word: str, language: str) -> bool:
    return is_common(word, language) or any(
        word in _dictionary(code)[1] for code in with_english(language)
    )


def is_native(word: str, language: str) -> bool:
    """Is this a common word of the language itself, rather than of English or a name?"""
    return word in _dictionary(language)[0] or _is_inflected(word, language)


def common_words_like(word: str, language: str) -> list[str]:
    """The common words that begin as this one does."""
    return _dictionary(language)[0].beginning_like(word)


def _is_inflected(word: str, language: str) -> bool:
    return language == "es" and any(
        word.endswith(ending) and word.removesuffix(ending) + lemma in _dictionary(language)[0]
        for ending, lemma in _SPANISH_INFLECTIONS
    )


@cache
def _dictionary(language: str) -> tuple[WordList, WordList]:
    """The common words, and the rare ones."""
    common: dict[str, bytearray] = defaultdict(bytearray)
    rare: dict[str, bytearray] = defaultdict(bytearray)
    source = files("spellchecker") / "resources" / f"{language}.json.gz"
    # Scanned rather than parsed: a dictionary of it all would take 20 MiB that Python then keeps.
    for entry in _ENTRY.finditer(gzip.decompress(source.read_bytes()).decode()):
        word, count = entry.groups()
        word = word if word.isascii() else folded(word)
        if word.isalpha():
            shelves = common if int(count) > _RARE_COUNT else rare
            shelves[word[:_SHELF_LETTERS]] += f"{word} ".encode()
    return WordList(common.items()), WordList(rare.items())
