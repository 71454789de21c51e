"""Time's Up! as a table sees it: every action goes in here."""

from msgspec.structs import replace

from bot.decks.card import shared
from bot.games import moves, roster
from bot.games.contract import Action, Event, PlayerAction, Refusal, Rules, Status, Step
from bot.games.timesup import actions, corrections, deal, lobby, people, replies, stopping, turn
from bot.games.timesup.outcomes import record_results
from bot.games.timesup.rounds import is_finished
from bot.games.timesup.state import Break, Closed, Dealing, Game, Live, Lobby, Proposal, Relay, Turn
from bot.games.timesup.timer import RELAY_LOST_MS, timer_wakes_at
from bot.games.timesup.view import view

FINISHED_IDLE_MS = 10 * 60_000

_NEEDS_PLAY = (
    actions.StartTurn,
    actions.MarkCard,
    actions.Guess,
    actions.WhisperClue,
    actions.SwapCards,
    actions.WriteCards,
    actions.Ready,
    moves.Say,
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
        after = replace(after, roster=roster.note_activity(after.roster, action.by.id, step.now_ms))
    record_results(game, after, step)
    paused = None if is_finished(after) else after.paused
    return replace(after, moved_ms=step.now_ms, paused=paused), step.events


def _apply(game: Game, action: Action, step: Step) -> Game:
    match action:
        case moves.Say() | actions.Guess() | actions.WhisperClue():
            return replies.hear(game, action, step)
        case moves.Delivered():
            return replies.delivered(game, action, step)
        case moves.Undelivered():
            return replies.undelivered(game, action, step)
        case moves.Tick():
            return _tick(game, step)
        case actions.StartTurn():
            return turn.start_turn(game, action, step)
        case actions.MarkCard():
            return replies.mark_card(game, action, step)
        case actions.Configure():
            return lobby.configure(game, action)
        case actions.ShuffleTeams():
            return lobby.shuffle_teams(game, action)
        case actions.Deal():
            return deal.deal(game, action, step)
        case actions.SwapCards():
            return deal.swap_cards(game, action, step)
        case actions.WriteCards():
            return deal.write_cards(game, action, step)
        case actions.Ready():
            return deal.ready(game, action, step)
        case actions.ProposeCorrection():
            return corrections.propose(game, action, step)
        case actions.AnswerProposal():
            return corrections.answer(game, action, step)
        case actions.RetireCard():
            return corrections.retire(game, action, step)
        case moves.Join():
            return people.join(game, action, step)
        case moves.Leave():
            return people.leave(game, action.by.id, step)
        case moves.Kick():
            return people.kick(game, action, step)
        case actions.SitOut():
            return people.sit_out(game, action, step)
        case actions.SkipGiver():
            return people.skip_giver(game, action, step)
        case actions.MovePlayer():
            return people.move_player(game, action, step)
        case actions.MergeTeam():
            return people.merge_team(game, action, step)
        case moves.CallHost() | moves.StayHere():
            return replace(game, roster=roster.answer_roll_call(game.roster, action, step.now_ms))
        case moves.Pause():
            return stopping.pause(game, action, step)
        case moves.Resume():
            return stopping.resume(game, action, step)
        case moves.Interrupt():
            return stopping.interrupt(game, action, step)
        case moves.End():
            roster.require_host_or_moderator(game.roster, action.by)
            return stopping.close(game, moves.Ending.ENDED)
        case moves.Abandon():
            return stopping.abandon(game, action)
    raise Refusal("wrong_game")


def _tick(game: Game, step: Step) -> Game:
    if is_finished(game) and step.now_ms >= game.roster.active_ms + FINISHED_IDLE_MS:
        return stopping.close(game, moves.Ending.IDLE)
    if roster.has_idled_out(game.roster, _idle_ms(game), step.now_ms):
        return stopping.close(game, moves.Ending.IDLE)
    game = replace(game, roster=roster.tick_roster(game.roster, _idle_ms(game), step))
    if game.paused:
        return game
    match phase := game.phase:
        case Turn(live=Live(relay=Relay() as relay)) if (
            step.now_ms >= relay.since_ms + RELAY_LOST_MS
        ):
            return replies.undelivered(game, moves.Undelivered(relay.ticket), step)
        case Turn():
            return turn.tick_turn(game, phase, step)
        case Dealing() if step.now_ms >= phase.ends_ms:
            return deal.gather(game, phase, step)
        case Break(proposal=Proposal() as proposal) if step.now_ms >= proposal.ends_ms:
            return corrections.drop_proposal(game, phase, proposal, step)
        case _:
            return game


def wakes_at(game: Game) -> int | None:
    if isinstance(game.phase, Closed):
        return None
    times = [roster.roster_wakes_at(game.roster, _idle_ms(game))]
    if is_finished(game):
        times.append(game.roster.active_ms + FINISHED_IDLE_MS)
    if not game.paused and (due_ms := _phase_wakes_at(game)) is not None:
        times.append(due_ms)
    return min(times)


def _phase_wakes_at(game: Game) -> int | None:
    match phase := game.phase:
        case Turn():
            return timer_wakes_at(phase, game.moved_ms)
        case Dealing(ends_ms=ends_ms) | Break(proposal=Proposal(ends_ms=ends_ms)):
            return ends_ms
        case _:
            return None


def _idle_ms(game: Game) -> int:
    return roster.idle_limit_ms(
        game.roster, is_lobby=isinstance(game.phase, Lobby), is_paused=bool(game.paused)
    )


def status(game: Game) -> Status:
    if isinstance(game.phase, Closed):
        return Status.CLOSED
    return Status.FINISHED if is_finished(game) else Status.PLAYING


def _compacted(game: Game) -> Game:
    return replace(game, cards=tuple(map(shared, game.cards)))


RULES = Rules("timesup", Game, decide, view, wakes_at, status, compacted=_compacted)
