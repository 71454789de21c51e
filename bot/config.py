"""From the environment and a `.env` file to checked settings."""

import codecs
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream

DEFAULT_DATABASE = "data/gamenight.sqlite3"
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")

HOW_TO_GET_A_TOKEN = """\
To get a token:
  1. Open https://discord.com/developers/applications and press New Application.
  2. Under Bot, press Reset Token and copy it. Turn on Message Content Intent there too.
  3. Put it in a file named .env in this folder:  DISCORD_TOKEN=your-token"""

_QUOTES = "\"'`“”‘’«»"


class ConfigError(Exception):
    """A setting is missing or wrong. The message says how to mend it, and holds no token."""


class NoToken(ConfigError):
    pass


@dataclass(frozen=True)
class Config:
    token: str = field(repr=False)
    database: Path
    log_level: str


def load_config(env_file: Path, environment: Mapping[str, str]) -> Config:
    """The environment wins over the file, unless its value is empty."""
    values, bad_lines = _read(env_file)
    values |= {name: value for name, value in environment.items() if value.strip()}

    def setting(name: str) -> str:
        return values.get(name, "").strip().strip(_QUOTES).strip()

    if bad_lines:
        raise ConfigError(
            f"{env_file}, line {bad_lines[0]}: expected NAME=value, such as"
            " DISCORD_TOKEN=your-token. Check its = sign and its quotes."
        )
    level = setting("GAMENIGHT_LOG_LEVEL").upper() or "INFO"
    if level not in LOG_LEVELS:
        raise ConfigError(f"GAMENIGHT_LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}.")
    database = Path(setting("GAMENIGHT_DATABASE") or DEFAULT_DATABASE).expanduser()
    return Config(_token(setting("DISCORD_TOKEN")), database, level)


def _token(text: str) -> str:
    token = re.sub(r"^bot(\s+|$)", "", text, flags=re.IGNORECASE).strip(_QUOTES)
    if not token:
        raise NoToken(f"DISCORD_TOKEN is not set.\n{HOW_TO_GET_A_TOKEN}")
    if not re.fullmatch(r"[\w.-]+", token, flags=re.ASCII):
        raise ConfigError(
            "DISCORD_TOKEN holds a space or a character that no token has. Copy it again.\n"
            + HOW_TO_GET_A_TOKEN
        )
    return token


def _read(env_file: Path) -> tuple[dict[str, str], list[int]]:
    """Return the file's settings, and the numbers of the lines that are not settings."""
    try:
        raw = env_file.read_bytes()
    except FileNotFoundError:
        return {}, []
    except OSError as error:
        raise ConfigError(f"Cannot read {env_file}: {error.strerror}.") from error
    values, bad_lines = {}, []
    for binding in parse_stream(io.StringIO(_decoded(raw), newline=None)):
        if binding.error or (binding.key and binding.value is None):
            blank_lines = re.match(r"\s*", binding.original.string)
            bad_lines.append(
                binding.original.line + (blank_lines[0].count("\n") if blank_lines else 0)
            )
        elif binding.key and binding.value is not None:
            values[binding.key.upper()] = binding.value
    return values, bad_lines


def _decoded(raw: bytes) -> str:
    """PowerShell writes UTF-16, and Notepad a BOM or Windows-1252."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", "replace")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")
