"""The message catalogue: everything that a player reads."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, TypeAlias

from babel import Locale
from babel.lists import format_list

from bot.ui.text import Markup, one_line, safe

Entry: TypeAlias = str | Mapping[str, str]
"""A message, or its plural forms, which `count` chooses among."""


class Words:
    def __init__(self, language: str) -> None:
        self.entries: dict[str, Entry] = {}
        for file in (files("bot") / "locales" / language).iterdir():
            if file.name.endswith(".toml"):
                self.entries.update(_flattened(tomllib.loads(file.read_text(encoding="utf-8"))))
        self._locale = Locale.parse(language)

    def __call__(self, key: str, /, **facts: object) -> Markup:
        """A message. Every fact that is not `Markup` is shown literally."""
        shown = {name: safe(fact) for name, fact in facts.items()}
        return Markup(self._template(key, facts).format_map(shown))

    def label(self, key: str, /, **facts: object) -> str:
        """A message for a button or a menu, where Discord formats nothing."""
        shown = {name: one_line(str(fact)) for name, fact in facts.items()}
        return self._template(key, facts).format_map(shown)

    def listed(self, items: Iterable[str]) -> Markup:
        return Markup(format_list([safe(item) for item in items], locale=self._locale))

    def _template(self, key: str, facts: Mapping[str, object]) -> str:
        entry = self.entries[key]
        if isinstance(entry, str):
            return entry
        return entry.get(self._locale.plural_form(int(str(facts["count"]))), entry["other"])


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Entry]]:
    for name, value in table.items():
        if isinstance(value, str) or "other" in value:
            yield prefix + name, value
        else:
            yield from _flattened(value, f"{prefix}{name}.")


@cache
def english() -> Words:
    return Words("en")
