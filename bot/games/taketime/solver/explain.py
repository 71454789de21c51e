"""After a loss: the win that is nearest to what was played."""

from collections.abc import Callable

from bot.games.taketime.solver.budget import Budget
from bot.games.taketime.solver.deal import Deal, Line
from bot.games.taketime.solver.solve import Answer, Verdict, find_win

WORK = 400_000
# No one number of changes may use up the work, since a win with one more may be easy to find.
SHARES = 5


def explain(
    deal: Deal, played: Line, work: int = WORK, should_stop: Callable[[], bool] = lambda: False
) -> Answer:
    budget = Budget(work, should_stop)
    answer = find_win(deal, budget)
    if answer.verdict is not Verdict.WINNABLE:
        return answer
    left = budget.left
    for changes in range(1, len(changed_moves(played, answer.line))):
        share = min(left, work // SHARES)
        budget = Budget(share, should_stop)
        nearer = find_win(deal, budget, played, changes)
        if nearer.verdict is Verdict.WINNABLE:
            return nearer
        left -= share - budget.left
    return answer


def changed_moves(played: Line, line: Line) -> list[int]:
    """The moves of a line, counted from 0, that have another card or place than was played."""
    return [number for number, play in enumerate(line) if play not in played[number : number + 1]]
