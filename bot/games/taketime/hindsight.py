"""After a loss: asking whether the deal could have been won, and being told."""

from msgspec.structs import replace

from bot.games.contract import Refusal
from bot.games.roster import require_player
from bot.games.taketime import attempts
from bot.games.taketime.actions import AskSolver, Solved
from bot.games.taketime.state import Game, Reveal


def ask_solver(game: Game, action: AskSolver) -> Game:
    require_player(game.roster, action.by)
    reveal = _loss(game, action.serial)
    if reveal.is_asked:
        raise Refusal("taketime.already_asked")
    return replace(game, phase=replace(reveal, is_asked=True))


def hear_solver(game: Game, action: Solved) -> Game:
    reveal = _loss(game, action.serial)
    if not reveal.is_asked or reveal.solution:
        raise Refusal("stale")
    return replace(game, phase=replace(reveal, solution=action.solution))


def _loss(game: Game, serial: int) -> Reveal:
    reveal = game.phase
    if (
        not isinstance(reveal, Reveal)
        or serial != game.serial
        or attempts.is_passed(reveal.attempt)
    ):
        raise Refusal("stale")
    return reveal
