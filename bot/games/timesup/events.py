"""What Time's Up! announces. Only a card that was won is ever named."""

from bot.games.contract import Event, UserId
from bot.games.timesup.state import Result
from bot.referee.clue import Foul


class CardWon(Event, frozen=True):
    name: str
    guesser: str | None


class CardLost(Event, frozen=True):
    result: Result
    guess: str
    guesser: str | None


class SecondTryGiven(Event, frozen=True):
    guesser: str


class ClueAccepted(Event, frozen=True):
    giver: str
    text: str
    ticket: int


class ClueRefused(Event, frozen=True):
    """For the clue-giver's eyes only. Without a foul, the clue was meant for an earlier card."""

    giver: UserId
    foul: Foul | None


class ClueLost(Event, frozen=True):
    giver: UserId


class TimeRanOut(Event, frozen=True):
    pass


class GiverSkipped(Event, frozen=True):
    name: str


class PlayerSatOut(Event, frozen=True):
    name: str


class PlayerMoved(Event, frozen=True):
    name: str
    team: int


class CardAwarded(Event, frozen=True):
    number: int
    name: str


class CardTakenBack(Event, frozen=True):
    number: int


class CardRetired(Event, frozen=True):
    number: int


class ProposalDropped(Event, frozen=True):
    number: int
