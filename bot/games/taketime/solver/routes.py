"""Where cards may go at each move, and how play can end. It is the same for every deal."""

from dataclasses import dataclass
from functools import lru_cache

from bot.games.taketime.clock.clock import Clock, Position


@dataclass(frozen=True, eq=False)
class Junction:
    position: Position
    after: dict[int, "Junction"]
    """For each place from which play can still be finished."""
    ends: frozenset[Position]


@lru_cache(maxsize=32)
def first_junction(clock: Clock) -> Junction:
    known: dict[Position, Junction] = {}

    def junction(position: Position) -> Junction:
        if position.cards_left == 0:
            return Junction(position, {}, frozenset({position}))
        if position not in known:
            ahead = {p: junction(clock.after(position, p)) for p in clock.open_places(position)}
            after = {place: each for place, each in ahead.items() if each.ends}
            ends = frozenset(end for each in after.values() for end in each.ends)
            known[position] = Junction(position, after, ends)
        return known[position]

    return junction(Position())


@lru_cache(maxsize=128)
def places_by_move(start: Junction, end: Position) -> list[set[int]]:
    """For each move in turn, the places that it could go on, on the way to that end."""
    reached, places = {start}, []
    for _ in range(end.moves):
        ways = [way for each in reached for way in each.after.items() if end in way[1].ends]
        places.append({place for place, _ in ways})
        reached = {following for _, following in ways}
    return places
