"""Which game this is, and where it is played."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Address:
    id: int
    kind: str
    guild_id: int
    channel_id: int
