"""What a move leaves behind that outlasts its game."""

from bot.games.contract import Record
from bot.games.taketime.events import ProgressMade
from bot.games.timesup.stock import CardsSeen
from bot.store.campaigns import progress_statement
from bot.store.database import Statement
from bot.store.decks import seen_statements


def statements(guild_id: int, record: Record) -> list[Statement]:
    match record:
        case ProgressMade(campaign):
            return [progress_statement(guild_id, campaign)]
        case CardsSeen():
            return seen_statements(guild_id, record)
    raise TypeError(f"{type(record).__name__} has no place in the store")
