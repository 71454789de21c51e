"""Reading the simulator's messages as a person would."""

from collections.abc import Iterator
from typing import Any

import simcord
from simcord.backend.models import Message


def messages_in(env: simcord.Env, channel_id: int) -> list[Message]:
    return list(env.backend.messages.get(channel_id, {}).values())


def text_of(message: Message) -> str:
    embedded = (embed.get(part) for embed in message.embeds for part in ("title", "description"))
    return "\n".join(filter(None, (message.content, *embedded)))


def controls_of(message: Message) -> Iterator[dict[str, Any]]:
    for row in message.components:
        yield from row["components"]


def verb_of(control: dict[str, Any]) -> str:
    """What a control does, which is the same in every language."""
    return str(control["custom_id"].split(":")[3])


def label_of(control: dict[str, Any]) -> str:
    return str(control.get("label") or control["placeholder"])
