"""Fits a segment's badges and cards inside its wedge, as large as they can be.

Rows are packed in the top wedge or the upper right one, badges towards the rim and cards towards
the hub. The other four wedges are mirror images of those two.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from bot.ui.taketime.picture.badges import Plate, at_most, cut_to, plate_of
from bot.ui.taketime.picture.cards import PLACED_SHAPE
from bot.ui.taketime.picture.geometry import CENTRE, FACE, HUB, NUMERAL_ORBIT, NUMERAL_RADIUS
from bot.ui.taketime.picture.scene import Badge
from bot.ui.taketime.picture.stencil import Box, polar

_SCALES = (
    (30, 72), (28, 68), (28, 64), (26, 60), (26, 54), (24, 50), (24, 46), (22, 42), (20, 38),
    (18, 34), (17, 30), (15, 26), (13, 22), (11, 18), (9, 14), (7, 10),
)  # fmt: skip
"""Text size and card width, in the order in which they are tried."""
_MOST_BADGES = 9
_PLATE_ROOMS = (300, 220, 170)
"""A badge stays on one line if it can; otherwise it wraps at each of these widths in turn."""
_CLEARANCE = 6
_GAP = 5
_STRIDE = 6
_MIRRORS = ((1, 1), (1, 1), (1, -1), (1, -1), (-1, -1), (-1, 1))
_TAN_30 = math.tan(math.radians(30))


@dataclass(frozen=True)
class Packing:
    plates: tuple[tuple[Plate, Box], ...]
    cards: tuple[Box, ...]
    """In reading order."""


@dataclass(frozen=True)
class _Wedge:
    """Measured from the clock's centre, so that every `y` is negative."""

    is_top: bool
    middle: int
    """The height about which its contents look centred."""

    def span(self, top: int, bottom: int) -> tuple[float, float]:
        """What is free all the way down a row. It runs backwards if nothing is."""
        reach = _half_chord(FACE - _CLEARANCE, -top)
        hub = _half_chord(HUB, -bottom)
        numeral = NUMERAL_RADIUS + _CLEARANCE / 2
        if self.is_top:
            if hub or bottom > 0 or -top > NUMERAL_ORBIT - numeral:
                return 0, -1
            half = min(reach, -bottom * _TAN_30 - _CLEARANCE)
            return -half, half
        if bottom > -_CLEARANCE:
            return 0, -1
        x, y = polar(NUMERAL_ORBIT, 60)
        if bite := _half_chord(numeral, max(0, top - y, y - bottom)):
            reach = min(reach, x - bite)
        return max(hub, -top * _TAN_30 + _CLEARANCE), reach


_TOP, _SIDE = _Wedge(is_top=True, middle=-258), _Wedge(is_top=False, middle=-118)


@lru_cache(maxsize=128)
def pack(index: int, badges: tuple[Badge, ...], card_count: int) -> Packing:
    wedge = _SIDE if index % 3 else _TOP
    for plates, card_width in _candidates(at_most(_MOST_BADGES, badges)):
        if boxes := _best_stack(wedge, plates, card_count, card_width):
            placed = [_on_table(box, index) for box in boxes]
            cards = sorted(placed[len(plates) :], key=lambda box: (box.top, box.left))
            return Packing(tuple(zip(plates, placed, strict=False)), tuple(cards))
    return Packing((), ())


def _candidates(badges: Sequence[Badge]) -> Iterator[tuple[tuple[Plate, ...], int]]:
    for size, card_width in _SCALES:
        choices = (tuple(plate_of(b, size, room) for b in badges) for room in _PLATE_ROOMS)
        for plates in dict.fromkeys(choices):
            # Below this size, cutting one endless badge beats shrinking all its neighbours.
            if size <= 18:
                plates = tuple(cut_to(plate, _PLATE_ROOMS[1]) for plate in plates)
            yield plates, card_width


def _best_stack(wedge: _Wedge, plates: Sequence[Plate], count: int, width: int) -> list[Box]:
    """Of the heights at which everything fits, the one with fewest rows, then best centred."""
    sizes = [(plate.width, plate.height) for plate in plates]
    stacks = []
    for top in range(_CLEARANCE - FACE, 0, _STRIDE):
        boxes = _plate_rows(wedge, top, sizes)
        if len(boxes) < len(sizes):
            continue
        below = max((box.bottom + _GAP + 2 for box in boxes), default=top)
        boxes += _card_rows(wedge, below, count, width)
        if boxes and len(boxes) == len(sizes) + count:
            bottom = max(box.bottom for box in boxes)
            stacks.append((bottom - top, abs((top + bottom) / 2 - wedge.middle), boxes))
    return min(stacks, key=lambda stack: stack[:2])[2] if stacks else []


def _plate_rows(wedge: _Wedge, top: int, sizes: Sequence[tuple[int, int]]) -> list[Box]:
    boxes: list[Box] = []
    while sizes:
        for count in range(min(3, len(sizes)), 0, -1):
            if row := _row(wedge, top, sizes[:count]):
                break
        else:
            break
        boxes += row
        sizes = sizes[count:]
        top = max(box.bottom for box in row) + _GAP
    return boxes


def _card_rows(wedge: _Wedge, top: int, count: int, width: int) -> list[Box]:
    height = round(width * PLACED_SHAPE)
    rows: dict[int, int] = {}
    while sum(rows.values()) < count:
        left, right = wedge.span(top, top + height)
        if right - left < width:
            return []
        rows[top] = int(right - left + _GAP) // (width + _GAP)
        top += height + _GAP
    while sum(rows.values()) > count:
        rows[max(rows, key=rows.__getitem__)] -= 1
    return [box for y, length in rows.items() for box in _row(wedge, y, [(width, height)] * length)]


def _row(wedge: _Wedge, top: int, sizes: Sequence[tuple[int, int]]) -> list[Box]:
    left, right = wedge.span(top, top + max((height for _, height in sizes), default=0))
    spare = right - left - sum(width + _GAP for width, _ in sizes) + _GAP
    if spare < 0:
        return []
    x = round(left + spare / 2)
    boxes = []
    for width, height in sizes:
        boxes.append(Box(x, top, width, height))
        x += width + _GAP
    return boxes


def _on_table(box: Box, index: int) -> Box:
    across, down = _MIRRORS[index]
    left = box.left if across > 0 else -box.right
    top = box.top if down > 0 else -box.bottom
    return Box(CENTRE[0] + left, CENTRE[1] + top, box.width, box.height)


def _half_chord(radius: float, distance: float) -> float:
    return math.sqrt(max(0, radius**2 - distance**2))
