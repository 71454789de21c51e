"""Why a request to Discord failed, reduced to what the bot can do about it."""

from enum import Enum, auto

import aiohttp
import discord

REQUEST_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

_UNKNOWN_CHANNEL = 10003
_UNKNOWN_MESSAGE = 10008
_DMS_TOO_FAST = 40003
_NO_ACCESS = 50001
_ARCHIVED_THREAD = 50083


class Cause(Enum):
    MESSAGE_GONE = auto()
    CHANNEL_GONE = auto()
    NO_ACCESS = auto()
    REFUSED = auto()
    NO_TOKEN = auto()
    OUTAGE = auto()


class Undeliverable(Exception):
    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(f"{cause.name} {detail}".strip())
        self.cause = cause


def diagnose(error: Exception) -> Undeliverable:
    """The result holds no text of the error's, since a URL in it can contain a token."""
    if not isinstance(error, discord.HTTPException):
        return Undeliverable(Cause.OUTAGE, type(error).__name__)
    if error.code == _UNKNOWN_CHANNEL:
        cause = Cause.CHANNEL_GONE
    elif error.code in (_UNKNOWN_MESSAGE, _ARCHIVED_THREAD):
        # An archived thread rejects edits, and a new message reopens it.
        cause = Cause.MESSAGE_GONE
    elif error.code == _NO_ACCESS:
        cause = Cause.NO_ACCESS
    elif error.status >= 500 or error.status == 429 or error.code == _DMS_TOO_FAST:
        cause = Cause.OUTAGE
    else:
        cause = Cause.REFUSED
    return Undeliverable(cause, f"(HTTP {error.status}, code {error.code})")
