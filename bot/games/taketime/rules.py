"""Take Time as a table sees it: every action goes in here."""

from msgspec.structs import replace

from bot.games import moves, roster
from bot.games.contract import Action, Event, PlayerAction, Refusal, Rules, Status, Step
from bot.games.taketime import (
    actions,
    choosing,
    discussion,
    hindsight,
    people,
    placement,
    seating,
    timers,
)
from bot.games.taketime.errands import errand
from bot.games.taketime.events import ProgressMade
from bot.games.taketime.outcomes import record_results
from bot.games.taketime.state import Closed, Game
from bot.games.taketime.view import view

_NEEDS_PLAY = (
    actions.Look,
    actions.PointHand,
    actions.OnMove,
    actions.AskToLead,
    actions.PartnerMoves,
)


def decide(game: Game, action: Action, now_ms: int) -> tuple[Game, list[Event]]:
    if isinstance(game.phase, Closed):
        raise Refusal("game_over")
    if game.paused and isinstance(action, _NEEDS_PLAY):
        raise Refusal("paused")
    step = Step(now_ms)
    after = _apply(game, action, step)
    if after is game and not isinstance(action, moves.Tick):
        return game, step.events
    if isinstance(action, PlayerAction):
        after = replace(after, roster=roster.note_activity(after.roster, action.by.id, now_ms))
    if after.campaign.key is not None and after.campaign.progress != game.campaign.progress:
        step.tell(ProgressMade(after.campaign))
    record_results(game, after, step)
    return replace(after, moved_ms=now_ms), step.events


def _apply(game: Game, action: Action, step: Step) -> Game:
    match action:
        case actions.PickCard():
            return placement.pick_card(game, action)
        case actions.PickFace():
            return placement.pick_face(game, action)
        case actions.HandOn():
            return placement.hand_on(game, action, step)
        case actions.PlaceCard():
            return placement.place_card(game, action, step)
        case actions.AskToLead():
            return placement.ask_to_lead(game, action, step)
        case actions.PartnerMoves():
            return placement.partner_moves(game, action, step)
        case actions.PartnerPoints():
            return discussion.partner_points(game, action)
        case actions.AskSolver():
            return hindsight.ask_solver(game, action)
        case actions.Solved():
            return hindsight.hear_solver(game, action)
        case actions.SetPartners():
            return seating.set_partners(game, action)
        case actions.SeatPartner():
            return people.seat_partner(game, action, step)
        case actions.Look():
            return discussion.look(game, action, step)
        case actions.PointHand():
            return discussion.point_hand(game, action)
        case moves.Say():
            return discussion.hear(game, action, step)
        case actions.Deal():
            return choosing.deal(game, action, step)
        case actions.Configure():
            return choosing.configure(game, action)
        case actions.SkipClock():
            return choosing.skip_clock(game, action, step)
        case actions.ChooseClock():
            return choosing.choose_clock(game, action)
        case actions.ChooseRebirth():
            return choosing.choose_rebirth(game, action)
        case actions.LeaveRebirth():
            return choosing.leave_rebirth(game, action)
        case moves.Join():
            return people.join(game, action, step)
        case actions.TakeSeat():
            return people.take_seat(game, action, step)
        case actions.GiveUpDeal():
            return people.give_up_deal(game, action, step)
        case moves.Leave():
            return people.leave(game, action.by.id, step)
        case moves.Kick():
            roster.require_host_or_moderator(game.roster, action.by)
            return people.leave(game, action.player, step, is_kicked=True)
        case moves.CallHost() | moves.StayHere():
            return replace(game, roster=roster.answer_roll_call(game.roster, action, step.now_ms))
        case moves.Tick():
            return timers.tick(game, step)
        case moves.Pause():
            return timers.pause(game, action, step)
        case moves.Resume():
            return timers.resume(game, action, step)
        case moves.Interrupt():
            return timers.interrupt(game, action, step)
        case moves.End():
            roster.require_host_or_moderator(game.roster, action.by)
            return timers.close(game, moves.Ending.ENDED)
        case moves.Abandon():
            if action.ending is moves.Ending.REPLACED:
                raise Refusal("channel_busy")
            return timers.close(game, action.ending)
    raise Refusal("wrong_game")


def status(game: Game) -> Status:
    return Status.CLOSED if isinstance(game.phase, Closed) else Status.PLAYING


RULES = Rules("taketime", Game, decide, view, timers.wakes_at, status, errand=errand)
