"""The middle of the clock: the hands, the way that values rise, and the totals."""

from functools import lru_cache

from PIL import Image

from bot.ui.taketime.picture.geometry import CENTRE, HUB, SEGMENT_DEGREES, SEGMENTS
from bot.ui.taketime.picture.lettering import fitted
from bot.ui.taketime.picture.palette import BRASS, INK, IVORY, RED, WHITE, Theme, mix
from bot.ui.taketime.picture.scene import Scene, Segment
from bot.ui.taketime.picture.stencil import (
    CLEAR,
    ORIGIN,
    Cutter,
    Stencil,
    fill_disc,
    polar,
    turned,
)

_TOTAL_RADIUS = 36
_TOTAL_ORBIT = HUB - _TOTAL_RADIUS - 2
_TOTAL_SIZE = 42
_SWEEP_START, _SWEEP_END = 24, 306


def draw_hub(image: Image.Image, scene: Scene, theme: Theme) -> None:
    has_totals = any(segment.total for segment in scene.segments)
    # The hands draw in to make room for the totals.
    reach = _TOTAL_ORBIT - _TOTAL_RADIUS + 2 if has_totals else HUB - 2
    boss = round(reach * 0.74)
    fill_disc(image, CENTRE, boss, BRASS)
    fill_disc(image, CENTRE, boss - 4, IVORY)
    _sweep(scene.hand, reach).stamp(image, CENTRE, mix(theme.accent, WHITE, 0.15))
    _hand(scene.hand, reach).stamp(image, CENTRE, INK)
    for index in scene.second_hand:
        _second_hand(index, reach, 4).stamp(image, CENTRE, IVORY)
    for index in scene.second_hand:
        _second_hand(index, reach, 0).stamp(image, CENTRE, RED)
    fill_disc(image, CENTRE, round(reach * 0.07), BRASS)
    for index, segment in enumerate(scene.segments):
        if segment.total:
            _draw_total(image, index, segment, theme)


def _draw_total(image: Image.Image, index: int, segment: Segment, theme: Theme) -> None:
    at = polar(_TOTAL_ORBIT, index * SEGMENT_DEGREES, CENTRE)
    fill_disc(image, at, _TOTAL_RADIUS, theme.bezel)
    fill_disc(image, at, _TOTAL_RADIUS - 3, WHITE)
    fitted(segment.total, _TOTAL_SIZE, 2 * _TOTAL_RADIUS - 14, 20).draw_centred(image, at, INK)


@lru_cache(maxsize=2 * SEGMENTS)
def _hand(index: int, reach: int) -> Stencil:
    side = [(0.05, 0.3), (0.045, -0.56), (0.16, -0.62), (0, -1)]
    outline = [*side, *((-x, y) for x, y in reversed(side))]
    cutter = Cutter(reach)
    cutter.polygon(turned(((x * reach, y * reach) for x, y in outline), index * SEGMENT_DEGREES))
    cutter.disc(ORIGIN, reach * 0.15)
    return cutter.finish()


@lru_cache(maxsize=4 * SEGMENTS)
def _second_hand(index: int, reach: int, halo: int) -> Stencil:
    angle = index * SEGMENT_DEGREES
    cutter = Cutter(reach + halo)
    cutter.stroke([ORIGIN, polar(reach - 3, angle)], 4 + halo)
    cutter.disc(polar(reach * 0.42, angle), reach * 0.075 + halo / 2)
    cutter.disc(polar(reach * 0.42, angle), reach * 0.04, CLEAR)
    return cutter.finish()


@lru_cache(maxsize=2 * SEGMENTS)
def _sweep(index: int, reach: int) -> Stencil:
    """An arrow that leaves the hand thin and swells as it goes round."""
    orbit, thickest = reach * 0.53, reach * 0.075
    outer, inner = [], []
    for angle in range(_SWEEP_START, _SWEEP_END + 1, 3):
        half = thickest * (0.1 + 0.9 * angle / _SWEEP_END)
        outer.append(polar(orbit + half, angle))
        inner.append(polar(orbit - half, angle))
    head = [
        polar(orbit + 2 * thickest, _SWEEP_END),
        polar(orbit, _SWEEP_END + 28),
        polar(orbit - 2 * thickest, _SWEEP_END),
    ]
    cutter = Cutter(reach)
    cutter.polygon(turned([*outer, *head, *reversed(inner)], index * SEGMENT_DEGREES))
    return cutter.finish()
