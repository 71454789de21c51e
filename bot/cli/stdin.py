"""Lines of input, in whatever encoding an editor or a shell gave them."""

import io
import sys
from collections.abc import Iterator

from bot.config import UTF_16_MARKS, decoded


def lines() -> Iterator[str]:
    """Only a line feed ends a line, so that counts agree."""
    source = sys.stdin.buffer
    raw = source.readline()
    if raw.startswith(UTF_16_MARKS):
        text = (raw + source.read()).decode("utf-16", errors="replace")
        yield from (line.rstrip("\r\n") for line in io.StringIO(text, newline="\n"))
        return
    while raw:
        yield decoded(raw).rstrip("\r\n")
        raw = source.readline()
