"""Which cards a game is dealt: none that its server has seen, until the deck is used up."""

from collections.abc import Iterable

from msgspec import Struct

from bot.decks.card import Card
from bot.decks.cells import folded
from bot.games.chance import Chance
from bot.games.contract import Record
from bot.games.timesup.settings import Settings

MAX_SPARES = 300


class Stock(Struct, frozen=True):
    """The cards of the chosen decks, and which of them the server has seen."""

    decks: tuple[str, ...]
    cards: tuple[Card, ...]
    seen: frozenset[str]


class CardsSeen(Record, frozen=True):
    keys: tuple[str, ...]
    forgets: tuple[str, ...] = ()
    """The cards of a deck that is used up, and so starts again."""


def key_of(card: Card) -> str:
    """By name, so that a card in two decks is one card."""
    return folded(card.name)


def seen(cards: Iterable[Card]) -> CardsSeen:
    return CardsSeen(tuple(map(key_of, cards)))


def draw_from(
    stock: Stock, settings: Settings, chance: Chance
) -> tuple[Chance, tuple[Card, ...], CardsSeen]:
    """Return the cards to deal followed by the spares, and what the server may forget."""
    distinct = {key_of(card): card for card in reversed(stock.cards)}
    chance, keys = chance.shuffle(distinct)
    on_side = {key for key in keys if _is_on_side(distinct[key], settings)}
    # The other side's cards come up only when the chosen side has too few.
    order = sorted(keys, key=lambda key: (key not in on_side, key in stock.seen))
    is_used_up = len(on_side - stock.seen) < settings.cards
    forgets = tuple(sorted(on_side & stock.seen)) if is_used_up else ()
    drawn = order[: settings.cards + MAX_SPARES]
    cards = tuple(distinct[key].dealt_in(settings.language) for key in drawn)
    return chance, cards, CardsSeen((), forgets)


def _is_on_side(card: Card, settings: Settings) -> bool:
    return None in (card.side, settings.side) or card.side == settings.side
