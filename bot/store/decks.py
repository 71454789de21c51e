"""The decks that each server has imported, and the cards that it has seen."""

from collections.abc import Sequence

import msgspec

from bot.decks.card import Card, Kind, Side, Translation
from bot.games.timesup.stock import CardsSeen
from bot.store.database import Database, Statement

_ALIASES = msgspec.json.Decoder(tuple[str, ...])
_TRANSLATIONS = msgspec.json.Decoder(tuple[Translation, ...])


def seen_statements(guild_id: int, record: CardsSeen) -> list[Statement]:
    return [
        Statement(
            "DELETE FROM seen_cards WHERE guild_id = ? AND card = ?",
            [(guild_id, key) for key in record.forgets],
        ),
        Statement(
            "INSERT OR IGNORE INTO seen_cards (guild_id, card) VALUES (?, ?)",
            [(guild_id, key) for key in record.keys],
        ),
    ]


class DeckStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def sizes(self, guild_id: int) -> dict[str, int]:
        rows = await self._database.run(
            "SELECT deck, COUNT(*) FROM cards WHERE guild_id = ? GROUP BY deck ORDER BY deck",
            guild_id,
        )
        return dict(rows)

    async def cards(self, guild_id: int, deck: str) -> tuple[Card, ...]:
        rows = await self._database.run(
            "SELECT name, kind, side, aliases, translations, hint FROM cards"
            " WHERE guild_id = ? AND deck = ? ORDER BY position",
            guild_id,
            deck,
        )
        return tuple(
            Card(
                name,
                Kind(kind),
                Side(side) if side else None,
                _ALIASES.decode(aliases),
                _TRANSLATIONS.decode(translations),
                hint,
            )
            for name, kind, side, aliases, translations, hint in rows
        )

    async def replace(self, guild_id: int, deck: str, cards: Sequence[Card]) -> None:
        """With no cards, the deck is removed."""
        rows = [
            (guild_id, deck, position, card.name, card.kind, card.side, *_as_json(card), card.hint)
            for position, card in enumerate(cards)
        ]
        await self._database.run_together(
            Statement("DELETE FROM cards WHERE guild_id = ? AND deck = ?", [(guild_id, deck)]),
            Statement(
                "INSERT INTO cards"
                " (guild_id, deck, position, name, kind, side, aliases, translations, hint)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                rows,
            ),
        )

    async def seen(self, guild_id: int) -> frozenset[str]:
        rows = await self._database.run("SELECT card FROM seen_cards WHERE guild_id = ?", guild_id)
        return frozenset(key for (key,) in rows)


def _as_json(card: Card) -> tuple[str, str]:
    encode = msgspec.json.encode
    return encode(card.aliases).decode(), encode(card.translations).decode()
