"""The catalogue's wording for slash commands."""

from enum import StrEnum

from discord import app_commands

from bot.ui.words import english


def about(name: str) -> str:
    return english().label(f"command.{name}")


def choices(options: type[StrEnum]) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=english().label(f"choice.{option}"), value=option.value)
        for option in options
    ]
