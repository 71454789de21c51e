"""The referee's calls on a turn's messages, in the game's language and by its house rules."""

from bot.games.timesup.state import CardId, Game, Message, Source, Turn
from bot.referee.clue import is_small_talk, judge_clue
from bot.referee.foul import Foul
from bot.referee.guess import judge_guess
from bot.referee.ruling import Verdict
from bot.referee.text import without_asides, words

ECHO_MS = 3_000


def verdict_on(game: Game, card: CardId, text: str) -> Verdict:
    settings = game.settings
    return judge_guess(
        text,
        game.cards[card],
        game.cards,
        language=settings.language,
        full_names=settings.needs_full_names,
    ).verdict


def foul_in(game: Game, turn: Turn, clue: Message) -> Foul | None:
    return judge_clue(
        clue.text,
        game.cards[turn.live.card],
        turn.round,
        language=game.settings.language,
        earlier=turn.live.clue,
        has_picture=clue.has_picture,
    )


def is_chat(game: Game, turn: Turn, message: Message) -> bool:
    """`//` is for guessers: from the clue-giver in public, it would be a way to say anything."""
    has_aside = message.source is Source.GIVER and without_asides(message.text) != message.text
    if message.has_picture or has_aside:
        return False
    card = game.cards[turn.live.card]
    return is_small_talk(message.text, card, turn.round, language=game.settings.language)


def repeats_last_answer(game: Game, turn: Turn, guess: Message) -> bool:
    echo = turn.echo
    if echo is None or guess.sent.ms - echo.at.ms > ECHO_MS:
        return False
    is_same = words(guess.text) == words(echo.guess)
    return is_same or verdict_on(game, echo.card, guess.text) is Verdict.RIGHT


def repeats_last_word(turn: Turn, clue: Message) -> bool:
    """It would otherwise become the new card's one word, and make the real clue a foul."""
    echo = turn.echo
    if turn.round != 2 or echo is None or clue.sent.ms - echo.at.ms > ECHO_MS:
        return False
    return bool(echo.clue) and words(clue.text) == words(echo.clue)
