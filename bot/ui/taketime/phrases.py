"""The pieces of wording that several Take Time pages share."""

import string
import unicodedata
from collections.abc import Iterable, Sequence

from bot.games.taketime.attempts import clock_of
from bot.games.taketime.campaign import CHAPTER_LENGTH, Campaign, builtin_clocks
from bot.games.taketime.state import MAX_PLAYERS, Challenge
from bot.games.taketime.view import AttemptView, CardView
from bot.ui.page import Button, Tone
from bot.ui.text import Markup, joined, safe
from bot.ui.words import Words


def button(words: Words, verb: str, *args: str | int, tone: Tone = Tone.PLAIN) -> Button:
    return Button(words.label(f"taketime.button.{verb}"), verb, args, tone)


def chapter_of(campaign: Campaign, name: str) -> int:
    """From 1 for a built-in clock, and 0 for any other."""
    names = [entry.name for entry in builtin_clocks()] if campaign.box is None else []
    return names.index(name) // CHAPTER_LENGTH + 1 if name in names else 0


def clock_title(campaign: Campaign, name: str, words: Words) -> str:
    """Plain text, since a server's own clock has a name that its users wrote."""
    chapter = chapter_of(campaign, name)
    if not chapter:
        return name
    return words.label(
        "taketime.clock_title", name=name, chapter=words(f"taketime.chapter.{chapter}")
    )


def campaign_title(campaign: Campaign, words: Words) -> str:
    if campaign.key is None:
        return words.label("taketime.practice")
    return campaign.name or campaign.box or words.label("taketime.campaign")


def bonuses(challenge: Challenge, words: Words) -> Markup:
    """Nothing on a clock that allows no card face up, where they would be a false promise."""
    is_of_use = challenge.bonuses and clock_of(challenge).face_up_quota(
        MAX_PLAYERS, challenge.bonuses
    )
    return words("taketime.bonuses", count=challenge.bonuses) if is_of_use else Markup()


def card_face(card: CardView, words: Words) -> Markup:
    value = words("taketime.hidden") if card.value is None else card.value
    return words(f"taketime.card.{card.colour}", value=value)


def card_faces(cards: Iterable[CardView], words: Words) -> Markup:
    return joined("  ", (card_face(card, words) for card in cards))


def seat_names(attempt: AttemptView, seats: Iterable[int], words: Words) -> Markup:
    return words.listed(safe(attempt.seats[seat].player.name) for seat in seats)


def tags(names: Sequence[str]) -> list[str]:
    """A different capital letter for each player: the first of their name that is still free."""
    taken: list[str] = []
    for name in names:
        letters = unicodedata.normalize("NFKD", name).upper() + string.ascii_uppercase
        taken.append(next(c for c in letters if c in string.ascii_uppercase and c not in taken))
    return taken
