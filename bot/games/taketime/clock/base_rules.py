"""The three rules that every clock has."""

from dataclasses import dataclass

from bot.games.taketime.clock.rule import PLACES, Layout, Limits, Rule, falls

CAP = 24


@dataclass(frozen=True)
class NoneEmpty(Rule):
    key = "none_empty"

    def faults(self, layout: Layout, at: int) -> tuple[int, ...]:
        return tuple(place for place in PLACES if not layout.piles[place])


@dataclass(frozen=True)
class Rising(Rule):
    key = "rising"

    def faults(self, layout: Layout, at: int) -> tuple[int, ...]:
        # An empty segment has a fault of its own, so it is not blamed twice.
        filled = {place: layout.values[place] for place in PLACES if layout.piles[place]}
        return falls(filled, layout.hand)


@dataclass(frozen=True)
class Cap(Rule):
    key = "cap"

    def faults(self, layout: Layout, at: int) -> tuple[int, ...]:
        return tuple(place for place in PLACES if layout.sums[place] > CAP)

    def narrow(self, limits: Limits) -> None:
        limits.sums &= set(range(CAP + 1))
