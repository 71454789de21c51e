"""Reading what people type: its words, its emoji and its links."""

import unicodedata

import regex

from bot.referee.language import english

CUSTOM_EMOJI = regex.compile(r"<a?:(\w{1,32}):\d{1,20}>")
EMOJI = regex.compile(r"[0-9#*]\ufe0f?\u20e3|[\p{Extended_Pictographic}\p{Regional_Indicator}]")
LINK = regex.compile(r"https?://\S+")
ASIDE = "//"

_MENTION = regex.compile(r"<(?:@[!&]?|#)\d{1,20}>")
_UNSPOKEN = regex.compile(r"[\p{M}\p{Cf}]")
_APOSTROPHE = regex.compile(r"['’‘`´ʼ]")
_WORD = regex.compile(r"[\p{L}\p{N}]+")


def without_pictures(text: str) -> str:
    for pattern in (CUSTOM_EMOJI, LINK, _MENTION, EMOJI):
        text = pattern.sub(" ", text)
    return text


def words(text: str) -> list[str]:
    """The words of a text, without case, accents or punctuation."""
    text = _APOSTROPHE.sub(" ", without_pictures(text))
    text = _UNSPOKEN.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return _WORD.findall(text.replace("&", f" {english().ampersand} "))


def without_article(name: list[str]) -> list[str]:
    return name[1:] if len(name) > 1 and name[0] in english().articles else name


def without_asides(text: str) -> str:
    """Drop the lines that start with `//`, which players use to talk during a turn."""
    return "\n".join(line for line in text.splitlines() if not line.lstrip().startswith(ASIDE))


def is_chatter(text: str) -> bool:
    said = " ".join(words(_APOSTROPHE.sub("", without_asides(text))))
    return not said or said in english().chatter or unstretched(said) in english().chatter


def unstretched(word: str) -> str:
    """Collapse repeated letters, so that "loool" reads as "lol"."""
    return regex.sub(r"(.)\1+", r"\1", word)
