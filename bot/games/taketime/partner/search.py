"""A partner's considered move. Import it only in the process that thinks."""

from bot.games.taketime.partner.move import Move
from bot.games.taketime.partner.quick import quick_move
from bot.games.taketime.view import View


def choose_move(view: View) -> Move:
    """For a seat that play is waiting for. The same view always gives the same move."""
    return quick_move(view)
