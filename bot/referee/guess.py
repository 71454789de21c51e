"""Does this text name the card?"""

from collections.abc import Sequence
from math import inf

from bot.decks.card import Card
from bot.referee.answers import answers_in
from bot.referee.chatter import is_chatter
from bot.referee.language import ENGLISH, supported
from bot.referee.matching import REWORDED, nearest
from bot.referee.misses import judge_miss
from bot.referee.names import names_of
from bot.referee.phrase import Words, without_article
from bot.referee.rivals import names_another_classic, rivals
from bot.referee.ruling import Reason, Ruling, Verdict
from bot.referee.text import without_asides, words


def judge_guess(
    text: str,
    card: Card,
    cards_in_game: Sequence[Card] = (),
    *,
    language: str = ENGLISH,
    full_names: bool = False,
) -> Ruling:
    """Judge the whole text as one answer: a list that holds the right name is wrong."""
    language, text = supported(language), without_asides(text)
    said = tuple(words(text, language))
    if not said and text.strip() and text.strip() in map(str.strip, card.names):
        return Ruling(Verdict.RIGHT, Reason.NAME)
    if is_chatter(said, language) and not _is_exact_name(said, card, language):
        return Ruling(Verdict.CHATTER, Reason.CHATTER)
    answers = answers_in(said, card, language)
    if not answers:
        return Ruling(Verdict.WRONG, Reason.DIFFERENT)

    names = names_of(card, language)
    to_full = nearest(answers, names.full, language)
    if to_full == 0:
        return Ruling(Verdict.RIGHT, Reason.NAME)
    to_short = nearest(answers, names.short, language)
    to_card = min(to_full, to_short)
    if to_card == inf:
        return judge_miss(answers[-1], card, cards_in_game, language)
    to_rival = _nearest_rival(answers, card, cards_in_game, language)
    if to_rival < to_card or (to_card > REWORDED and names_another_classic(answers, card)):
        return Ruling(Verdict.WRONG, Reason.OTHER_CARD)
    if to_rival == to_card:
        return Ruling(Verdict.CLOSE, Reason.SHARED)
    if to_full <= to_short:
        return Ruling(Verdict.RIGHT, Reason.NAME if to_full <= REWORDED else Reason.TYPO)
    if full_names and nearest(answers, names.surnames, language) == to_short:
        return Ruling(Verdict.CLOSE, Reason.FULL_NAME_NEEDED)
    return Ruling(Verdict.RIGHT, Reason.SURNAME)


def _is_exact_name(said: Words, card: Card, language: str) -> bool:
    names = names_of(card, language)
    return bool(said) and nearest([said], (*names.full, *names.short), language) == 0


def _nearest_rival(
    answers: Sequence[Words], card: Card, cards_in_game: Sequence[Card], language: str
) -> float:
    others = rivals(without_article(answers[-1], language), card, cards_in_game)
    named = (names_of(other, language) for other in others)
    return min(
        (nearest(answers, (*names.full, *names.short), language) for names in named), default=inf
    )
