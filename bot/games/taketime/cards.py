"""The 24 cards."""

from enum import StrEnum

from bot.games.contract import Saved

HIGHEST = 12
DEALT = 12


class Colour(StrEnum):
    SOLAR = "solar"
    LUNAR = "lunar"


class Card(Saved, frozen=True):
    colour: Colour
    value: int


COLOUR_OF_LETTER = {"s": Colour.SOLAR, "l": Colour.LUNAR}
PACK = tuple(Card(colour, value) for colour in Colour for value in range(1, HIGHEST + 1))
