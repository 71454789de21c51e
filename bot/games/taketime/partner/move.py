"""A partner's move, and the actions that carry it out."""

from msgspec import Struct

from bot.games.contract import Actor
from bot.games.taketime.actions import HandOn, OnMove, PickCard, PickFace, PlaceCard
from bot.games.taketime.state import Slot
from bot.games.taketime.view import PlacementView, View


class Move(Struct, frozen=True):
    slot: Slot
    place: int | None
    """None to hand the card on, with Rebirth's first token."""
    is_face_up: bool


def placement_in(view: View) -> PlacementView:
    play = view.phase
    if not isinstance(play, PlacementView) or play.attempt.own_seat not in play.wait.seats:
        raise ValueError("It is not this seat's move.")
    return play


def actions_for(move: Move, view: View, by: Actor) -> list[OnMove]:
    """What a person would press. Of a card that was handed on, only the place is theirs to say."""
    play = placement_in(view)
    at = by, view.serial, len(play.attempt.moves)
    actions: list[OnMove] = []
    if pick := play.pick:
        if pick.card is None or pick.card.slot != move.slot:
            actions.append(PickCard(*at, move.slot))
        if pick.is_face_up != move.is_face_up:
            actions.append(PickFace(*at, move.is_face_up))
    return [*actions, HandOn(*at) if move.place is None else PlaceCard(*at, move.place)]
