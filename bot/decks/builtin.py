"""The decks that ship with the bot, one CSV file each."""

import csv
from functools import cache
from importlib.resources import files

from bot.decks.card import Card, Kind, Side, new_card

DECKS = ("starter",)


@cache
def load_deck(name: str) -> tuple[Card, ...]:
    text = (files("bot") / "data" / "decks" / f"{name}.csv").read_text(encoding="utf-8")
    return tuple(
        new_card(
            name=row["name"],
            kind=Kind(row["kind"]),
            side=Side(row["side"]),
            aliases=tuple(alias for alias in row["aliases"].split("|") if alias),
        )
        for row in csv.DictReader(text.splitlines())
    )
