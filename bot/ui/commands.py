"""What slash commands share: their wording, suggestions and attached files."""

from collections.abc import Iterable

import discord
from discord import app_commands

from bot.decks.encoding import decode_text
from bot.decks.problems import DeckError
from bot.games.contract import Refusal
from bot.ui.failures import REQUEST_ERRORS
from bot.ui.page import MAX_OPTIONS
from bot.ui.words import english


def about(name: str) -> str:
    return english().label(f"command.{name}")


def choices(options: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=english().label(f"choice.{option}"), value=str(option))
        for option in options
    ]


def suggestions(names: Iterable[str], typed: str) -> list[app_commands.Choice[str]]:
    """The names that hold what has been typed so far, for autocomplete."""
    matching = [name for name in names if typed.strip().casefold() in name.casefold()]
    return [app_commands.Choice(name=name, value=name) for name in matching[:MAX_OPTIONS]]


async def download(file: discord.Attachment, max_bytes: int) -> bytes:
    if file.size > max_bytes:
        raise Refusal("file_too_big", limit=max_bytes // 1024)
    try:
        return await file.read()
    except REQUEST_ERRORS:
        raise Refusal("file_unreachable") from None


def text_of_file(data: bytes) -> str:
    try:
        return decode_text(data)
    except DeckError:
        raise Refusal("file_not_text") from None
