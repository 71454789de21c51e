"""What an attempt adds to the statistics of those who were seated at its end."""

from bot.games.contract import Step
from bot.games.results import Outcome, Results
from bot.games.taketime.attempts import is_passed
from bot.games.taketime.state import Game, Reveal


def record_results(before: Game, after: Game, step: Step) -> None:
    if isinstance(after.phase, Reveal) and not isinstance(before.phase, Reveal):
        attempt = after.phase.attempt
        players = [seat.player for seat in attempt.seats if not seat.is_empty]
        outcomes = tuple(Outcome(player, is_passed(attempt)) for player in players)
        step.tell(Results(after.serial, step.now_ms, outcomes))
