"""A page as the arguments of a discord.py send or edit."""

from typing import Any, TypedDict

import discord

from bot.store.games import Address
from bot.ui.controls import control_id
from bot.ui.page import Button, Page, Select, Tone
from bot.ui.text import clipped, lines

COLOUR = 0xF5A623
MAX_CONTENT = 2000

_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.MAIN: discord.ButtonStyle.primary,
    Tone.GOOD: discord.ButtonStyle.success,
    Tone.BAD: discord.ButtonStyle.danger,
}


class Drawing(TypedDict):
    content: str
    embeds: list[discord.Embed]
    view: discord.ui.View
    allowed_mentions: discord.AllowedMentions


def draw(page: Page, address: Address | None) -> Drawing:
    """Every field is set, so that an edit replaces the whole message and never pings anew."""
    embed = discord.Embed(
        title=clipped(page.title, 256), description=clipped(page.body, 4096), colour=COLOUR
    )
    called: list[discord.abc.Snowflake] = [discord.Object(user) for user in page.calls]
    return Drawing(
        content=clipped(lines(page.text, page.ticker), MAX_CONTENT),
        embeds=[embed] if page.title or page.body else [],
        view=_view(page, address),
        allowed_mentions=discord.AllowedMentions(
            everyone=False, users=called or False, roles=False, replied_user=False
        ),
    )


def _view(page: Page, address: Address | None) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    if address:
        for number, row in enumerate(row for row in page.rows if row):
            for control in (row,) if isinstance(row, Select) else row:
                view.add_item(_item(control, address, number))
    # discord.py keeps no stopped view in memory. Presses are routed by their IDs alone.
    view.stop()
    return view


def _item(control: Button | Select, address: Address, row: int) -> discord.ui.Item[Any]:
    custom_id = control_id(address, control)
    if isinstance(control, Button):
        label, style = clipped(control.label, 80), _STYLES[control.tone]
        return discord.ui.Button(label=label, style=style, custom_id=custom_id, row=row)
    return discord.ui.Select(
        custom_id=custom_id,
        placeholder=clipped(control.label, 150),
        min_values=control.least,
        max_values=control.most,
        row=row,
        options=[
            discord.SelectOption(
                label=clipped(option.label, 100), value=str(option.value), default=option.is_chosen
            )
            for option in control.options
        ],
    )
