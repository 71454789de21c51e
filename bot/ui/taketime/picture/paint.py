"""Turns a scene into a PNG. It is safe in any thread, and equal scenes give equal bytes."""

from concurrent.futures import ThreadPoolExecutor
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
_SAMPLING = 3
_PAINTER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="picture")
"""One thread paints for all callers, since glibc keeps some 8 MiB for each thread that has."""


def paint(scene: Scene) -> bytes:
    """Blocks until the picture is ready, so it belongs off the event loop."""
    return _PAINTER.submit(_encode, scene).result()


def _encode(scene: Scene) -> bytes:
    image = _with_palette(draw(scene))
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


def _with_palette(image: Image.Image) -> Image.Image:
    """Halves the bytes and the time to encode. With flat colours, 256 leave the edges smooth."""
    # Choosing colours takes three times the memory of the image, so they come from a sample.
    size = (image.width // _SAMPLING, image.height // _SAMPLING)
    sample = image.resize(size, Image.Resampling.NEAREST)
    palette = sample.quantize(method=Image.Quantize.FASTOCTREE)
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def _draw_piles(image: Image.Image, scene: Scene, theme: Theme) -> None:
    seats = seat_colours(scene.players)
    for index, segment in enumerate(scene.segments):
        faults = tuple(Badge(fault, is_broken=True) for fault in segment.faults)
        packing = pack(index, segment.rules + faults, len(segment.cards))
        for plate, box in packing.plates:
            plate.draw(image, box, theme.bezel)
        for card, box in zip(segment.cards, packing.cards, strict=False):
            draw_card(image, box, card, seats)
