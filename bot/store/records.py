"""What a move leaves behind that outlasts its game."""

from bot.games.contract import Record
from bot.games.results import Results
from bot.games.taketime.events import ProgressMade
from bot.games.timesup.stock import CardsSeen
from bot.store.address import Address
from bot.store.campaigns import progress_statement
from bot.store.database import Statement
from bot.store.decks import seen_statements
from bot.store.results import result_statements


def statements(game: Address, record: Record) -> list[Statement]:
    match record:
        case ProgressMade(campaign):
            return [progress_statement(game.guild_id, campaign)]
        case CardsSeen():
            return seen_statements(game.guild_id, record)
        case Results():
            return result_statements(game, record)
    raise TypeError(f"{type(record).__name__} has no place in the store")
