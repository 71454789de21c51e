"""Typed clues and guesses: which card each belongs to, and what it does to that card.

Discord delivers messages late, twice or out of order, so each is compared with the moment its
card appeared, by Discord's own times. Until that moment is known, the message is held.
"""

from msgspec.structs import replace

from bot.games.contract import Moment, Refusal, Step
from bot.games.moves import Delivered, Say, Undelivered
from bot.games.timesup import rounds
from bot.games.timesup.actions import Guess, WhisperClue
from bot.games.timesup.events import ClueAccepted, ClueLost, ClueRefused, SecondTryGiven
from bot.games.timesup.settings import Mode
from bot.games.timesup.state import Game, Live, Message, Relay, Result, Source, Turn, Waiting
from bot.games.timesup.timer import started, was_in_time
from bot.games.timesup.turn import settle
from bot.referee.clue import is_small_talk, judge_clue
from bot.referee.guess import judge_guess
from bot.referee.ruling import Verdict
from bot.referee.text import without_asides, words

VOICE_HEAD_START_MS = 1_000
ECHO_MS = 3_000
MAX_CLUE_LENGTH = 500
MAX_HELD = 60
MAX_HEARD = 100
GUESSES_KEPT = 3
GUESS_LENGTH_KEPT = 80


def hear(game: Game, action: Say | Guess | WhisperClue, step: Step) -> Game:
    turn = game.phase
    if not isinstance(turn, Turn):
        raise Refusal("timesup.no_turn")
    source = _source(game, turn, action)
    if not was_in_time(turn.timer, action.sent.ms):
        raise Refusal("timesup.too_late")
    if action.sent.message_id in turn.live.heard:
        return game
    has_picture = not isinstance(action, Guess) and action.has_picture
    message = Message(action.by.id, source, action.text, action.sent, has_picture)
    live = replace(turn.live, heard=(*turn.live.heard, action.sent.message_id)[-MAX_HEARD:])
    return _consider(game, replace(turn, live=live), message, step)


def _source(game: Game, turn: Turn, action: Say | Guess | WhisperClue) -> Source:
    is_giver = action.by.id == turn.lineup.giver
    if isinstance(action, WhisperClue):
        if not is_giver:
            raise Refusal("timesup.not_giver", giver=game.roster.names[turn.lineup.giver])
        if len(action.text) > MAX_CLUE_LENGTH:
            raise Refusal("timesup.long_clue", limit=MAX_CLUE_LENGTH)
        return Source.GIVER_IN_PRIVATE
    if is_giver and isinstance(action, Say):
        return Source.GIVER
    if action.by.id not in turn.lineup.guessers:
        raise Refusal("timesup.not_guesser")
    return Source.GUESSER


def delivered(game: Game, action: Delivered, step: Step) -> Game:
    turn = game.phase
    if not isinstance(turn, Turn) or game.paused:
        return game
    live = turn.live
    if isinstance(turn.timer, Waiting) and action.ticket == live.ticket:
        at = max(action.at, turn.echo.at) if turn.echo else action.at
        turn = replace(turn, timer=started(turn.timer, at.ms), live=replace(live, delivered=at))
    elif live.relay and action.ticket == live.relay.ticket:
        turn = replace(turn, live=_clued(replace(live, relay=None), action.at))
    else:
        return game
    return _release_held(game, turn, step)


def undelivered(game: Game, action: Undelivered, step: Step) -> Game:
    turn = game.phase
    if not isinstance(turn, Turn):
        return game
    live = turn.live
    if isinstance(turn.timer, Waiting) and action.ticket == live.ticket:
        return replace(game, phase=replace(turn, timer=replace(turn.timer, is_stalled=True)))
    if live.relay and action.ticket == live.relay.ticket:
        step.tell(ClueLost(turn.lineup.giver))
        live = replace(live, relay=None, clue=live.clue if live.clued else "")
        return _with_live(game, turn, live)
    return game


def guessing_opens(game: Game, turn: Turn) -> Moment | None:
    live = turn.live
    if live.delivered is None or not rounds.is_first_reply_final(turn.round):
        return live.delivered
    if game.settings.mode is Mode.VOICE:
        return Moment(live.delivered.ms + VOICE_HEAD_START_MS, 0)
    return max(live.clued, live.delivered) if live.clued else None


def _consider(game: Game, turn: Turn, message: Message, step: Step) -> Game:
    is_guess = message.source is Source.GUESSER
    opens = guessing_opens(game, turn) if is_guess else turn.live.delivered
    if opens is None:
        held = (*turn.live.held, message)[-MAX_HELD:]
        return _with_live(game, turn, replace(turn.live, held=held))
    if message.sent <= opens or not was_in_time(turn.timer, message.sent.ms):
        if message.source is Source.GIVER_IN_PRIVATE:
            step.tell(ClueRefused(message.author, None))
        return replace(game, phase=turn)
    judge = _judge_guess if is_guess else _judge_clue
    return judge(game, turn, message, step)


def _release_held(game: Game, turn: Turn, step: Step) -> Game:
    game = _with_live(game, turn, replace(turn.live, held=()))
    for message in turn.live.held:
        # Whatever follows the message that settles the card was sent before the next card.
        if not isinstance(game.phase, Turn) or game.phase.live.draw != turn.live.draw:
            break
        game = _consider(game, game.phase, message, step)
    return game


def _judge_guess(game: Game, turn: Turn, message: Message, step: Step) -> Game:
    live = turn.live
    verdict = judge_guess(message.text, game.cards[live.card], game.cards).verdict
    guess = without_asides(message.text).strip()[:GUESS_LENGTH_KEPT]
    if verdict is Verdict.RIGHT:
        return settle(
            game, turn, Result.WON, message.sent, step, guess=guess, guesser=message.author
        )
    if verdict is Verdict.CHATTER or _is_echo(game, turn, message):
        return replace(game, phase=turn)
    if rounds.is_first_reply_final(turn.round):
        may_retry = game.settings.allows_second_try and not live.has_had_second_try
        if not (verdict is Verdict.CLOSE and may_retry):
            return settle(
                game, turn, Result.MISSED, message.sent, step, guess=guess, guesser=message.author
            )
    if verdict is Verdict.CLOSE and not live.has_had_second_try:
        step.tell(SecondTryGiven(game.roster.names[message.author]))
        live = replace(live, has_had_second_try=True)
    guesses = (*live.guesses, replace(message, text=guess))[-GUESSES_KEPT:]
    return _with_live(game, turn, replace(live, guesses=guesses))


def _is_echo(game: Game, turn: Turn, message: Message) -> bool:
    echo = turn.echo
    if echo is None or message.sent.ms - echo.at.ms > ECHO_MS:
        return False
    return (
        words(message.text) == words(echo.guess)
        or judge_guess(message.text, game.cards[echo.card], game.cards).verdict is Verdict.RIGHT
    )


def _judge_clue(game: Game, turn: Turn, message: Message, step: Step) -> Game:
    live, card, text = turn.live, game.cards[turn.live.card], message.text
    if not message.has_picture and is_small_talk(text, card, turn.round):
        return replace(game, phase=turn)
    foul = judge_clue(text, card, turn.round, earlier=live.clue, has_picture=message.has_picture)
    is_private = message.source is Source.GIVER_IN_PRIVATE
    if foul and is_private:
        step.tell(ClueRefused(message.author, foul))
        return replace(game, phase=turn)
    if foul:
        return settle(game, turn, Result.FOULED, message.sent, step)
    live = replace(live, clue=live.clue or text[:MAX_CLUE_LENGTH])
    if not is_private:
        return _release_held(game, replace(turn, live=_clued(live, message.sent)), step)
    ticket = game.serial + 1
    step.tell(ClueAccepted(game.roster.names[message.author], text, ticket))
    live = replace(live, relay=live.relay or Relay(ticket, step.now_ms))
    return _with_live(replace(game, serial=ticket), turn, live)


def _clued(live: Live, at: Moment) -> Live:
    return replace(live, clued=min(live.clued, at) if live.clued else at)


def _with_live(game: Game, turn: Turn, live: Live) -> Game:
    return replace(game, phase=replace(turn, live=live))
