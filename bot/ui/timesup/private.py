"""What one player sees alone: their hand, their call to play, and the card that they clue."""

from bot.games.contract import UserId
from bot.games.timesup.rounds import is_first_reply_final
from bot.games.timesup.settings import Mode
from bot.games.timesup.state import Result
from bot.games.timesup.turn import marks
from bot.games.timesup.view import BreakView, DealView, LineupView, TurnView, View
from bot.ui import shared_pages as shared
from bot.ui.face import Room
from bot.ui.page import Button, Option, Page, Select, Tone
from bot.ui.text import channel_link, lines, paragraphs, relative_time
from bot.ui.timesup import phrases
from bot.ui.timesup.phrases import button

_TONES = {Result.WON: Tone.GOOD, Result.FOULED: Tone.BAD}


def holders(view: View) -> tuple[UserId, ...]:
    match phase := view.phase:
        case DealView():
            return tuple(player.id for player in phase.choosing)
        case BreakView(next=LineupView(giver=giver)) | TurnView(lineup=LineupView(giver=giver)):
            return (giver.id,)
        case _:
            return ()


def private_page(view: View, room: Room) -> Page | None:
    match phase := view.phase:
        case DealView():
            return _hand(phase, room)
        case BreakView(next=LineupView() as lineup):
            return _call(view, phase, lineup, room)
        case TurnView():
            return _card(view, phase, room)
        case _:
            return None


def _hand(deal: DealView, room: Room) -> Page:
    words, channel = room.words, channel_link(room.channel_id)
    options = tuple(Option(name, card) for card, name in deal.hand.items())
    return Page(
        text=words("timesup.deal.private", channel=channel),
        body=lines(*(words("timesup.deal.card", name=name) for name in deal.hand.values())),
        rows=(
            Select(words.label("timesup.deal.swap"), "swap", options, most=len(options)),
            (button(words, "ready", tone=Tone.GOOD),),
        ),
        scene="hand",
        leftover=Page(words("timesup.deal.kept", channel=channel)),
    )


def _call(view: View, rest: BreakView, lineup: LineupView, room: Room) -> Page:
    words, channel = room.words, channel_link(room.channel_id)
    title = phrases.round_title(words, rest.round)
    rules = phrases.clue_rule(view, words, rest.round)
    guessers = phrases.names(words, lineup.guessers)
    return Page(
        text=words("timesup.call.text", channel=channel),
        title=title,
        body=paragraphs(rules, words("timesup.call.guessers", guessers=guessers)),
        rows=((button(words, "start", view.turns + 1, tone=Tone.GOOD),),),
        scene=f"call:{view.turns}",
        leftover=Page(words("timesup.call.over", title=title)),
        is_dm_only=True,
    )


def _card(view: View, turn: TurnView, room: Room) -> Page:
    words, channel = room.words, channel_link(room.channel_id)
    scene, leftover = f"card:{view.turns}", Page(words("timesup.card.over", channel=channel))
    if turn.card is None:
        return Page(
            text=words("timesup.card.paused", channel=channel),
            rows=((shared.button(words, "resume", Tone.MAIN),),),
            scene=scene,
            leftover=leftover,
        )
    buttons = tuple(
        Button(
            words.label(f"timesup.mark.{result}"),
            "mark",
            (turn.draw, result),
            _TONES.get(result, Tone.PLAIN),
        )
        for result in marks(turn.round)
    )
    if view.settings.mode is Mode.VOICE:
        how = "voice_first_reply" if is_first_reply_final(turn.round) else "voice"
    else:
        how = "chat" if room.hears_chat else "command"
    time = phrases.time_bar(view, turn, words)
    return Page(
        text=lines(
            words("timesup.card.name", name=turn.card),
            words("timesup.card.help", rule=phrases.clue_rule(view, words, turn.round)),
            words(f"timesup.card.how.{how}", channel=channel),
        ),
        ticker=lines(
            words("timesup.card.time", time=time, ends=relative_time(turn.ends_ms), count=turn.won),
            *(words("timesup.card.guess", name=name, guess=guess) for name, guess in turn.guesses),
        ),
        rows=(buttons,),
        scene=scene,
        leftover=leftover,
        is_sticky=True,
        ticket=turn.ticket,
    )
