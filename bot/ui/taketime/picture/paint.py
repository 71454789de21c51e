"""Turns a scene into a PNG. It is safe in any thread, and equal scenes give equal bytes."""

from io import BytesIO

from PIL import Image

from bot.ui.taketime.picture.cards import draw_card
from bot.ui.taketime.picture.dial import draw_dial
from bot.ui.taketime.picture.geometry import CLOCK_BOTTOM, WIDTH
from bot.ui.taketime.picture.heading import draw_heading, draw_sky
from bot.ui.taketime.picture.hub import draw_hub
from bot.ui.taketime.picture.packing import pack
from bot.ui.taketime.picture.palette import Theme, theme_of
from bot.ui.taketime.picture.players import draw_players, row_height, seat_colours
from bot.ui.taketime.picture.scene import Badge, Scene

_COMPRESSION = 4


def paint(scene: Scene) -> bytes:
    # With a palette, encoding takes under half the time and half the bytes. The colours are flat,
    # so 256 of them still leave the edges smooth.
    image = draw(scene).quantize(method=Image.Quantize.FASTOCTREE)
    png = BytesIO()
    image.save(png, "PNG", compress_level=_COMPRESSION)
    return png.getvalue()


def draw(scene: Scene) -> Image.Image:
    theme = theme_of(scene.chapter)
    image = Image.new("RGB", (WIDTH, CLOCK_BOTTOM + row_height(scene.players)), theme.sky)
    draw_sky(image, scene.chapter, theme)
    draw_dial(image, scene, theme)
    draw_hub(image, scene, theme)
    _draw_piles(image, scene, theme)
    draw_heading(image, scene, theme)
    draw_players(image, scene.players, theme)
    return image


def _draw_piles(image: Image.Image, scene: Scene, theme: Theme) -> None:
    seats = seat_colours(scene.players)
    for index, segment in enumerate(scene.segments):
        faults = tuple(Badge(fault, is_broken=True) for fault in segment.faults)
        packing = pack(index, segment.rules + faults, len(segment.cards))
        for plate, box in packing.plates:
            plate.draw(image, box, theme.bezel)
        for card, box in zip(segment.cards, packing.cards, strict=False):
            draw_card(image, box, card, seats)
