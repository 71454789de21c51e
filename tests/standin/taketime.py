"""Three scripted players at Take Time, who place their cards with no plan at all."""

import asyncio

from tests.standin.table import Table

PRIMARY, SUCCESS = 1, 3


class TakeTimeTable(Table):
    def __init__(
        self, discord, *, attempts=1, by_dm=True, has_partner=False, move_seconds=0.0, patience=5.0
    ):
        """The host ends the game after `attempts` reveals. The pace may be changed during play."""
        super().__init__(discord, 3, by_dm=by_dm, patience=patience)
        self.attempts = attempts
        self.has_partner = has_partner
        self.move_seconds = move_seconds
        self.reveals = set()
        """The serial numbers of the attempts that were played out."""
        self.placed = {}
        """The segment asked for, by attempt and move."""
        self._thought_about = None
        self._closing = self._ending = None

    async def _step(self):
        deal = self.on_board("deal")
        if deal and int(deal.args[0]) not in (0, *self.reveals):
            self.reveals.add(int(deal.args[0]))
            self._changed.set()
        elif len(self.reveals) >= self.attempts:
            self._end()
        elif self.board is None:
            if not self.placed and self._is_due("open"):
                self.host.command(self.channel, "taketime start")
        elif resume := self.on_board("resume"):
            self._press(self.host, resume)
        elif self.has_partner and (add := self.on_board("partners")) and add.args == ["1"]:
            self._press(self.host, add)
        elif deal:
            self._gather(deal)
        elif look := self.on_board("look"):
            for player in self.players:
                self._press(player, look)
        else:
            await self._move()

    def _end(self):
        self._closing = self._closing or self.board
        answer = self._ending and self._ending.original
        if not self._closing.controls or (answer and "no game" in answer.content):
            self.is_over = True
        elif self._is_due("end"):
            self._ending = self.host.command(self.channel, "game end")

    async def _move(self):
        offers = [
            (_move_of(place), -seat, place.since, player, place.message)
            for seat, player in enumerate(self.players)
            for place in player.private(self.channel, "place")
        ]
        if self._is_overdue("panels", max(self.placed, default=None), self._thought_about):
            self._ask_for_hands()
        if not offers:
            return
        move, _, _, player, panel = max(offers, key=lambda offer: offer[:3])
        if move != self._thought_about:
            self._thought_about = move
            await asyncio.sleep(self.move_seconds)
        cards = panel.find("card")
        places = [place for place in panel.find("place") if place.json["style"] == SUCCESS]
        if cards and not any(card.json["style"] == PRIMARY for card in cards):
            self._press(player, next(c for c in cards if not c.json["label"].startswith("🔒")))
        elif places and _move_of(places[0]) == move:
            place = places[move[1] % len(places)]
            self.placed[move] = int(place.args[2])
            self._press(player, place)

    def _ask_for_hands(self):
        if show := self.on_board("show_cards"):
            for player in self.players:
                player.press(show)


def _move_of(place):
    return int(place.args[0]), int(place.args[1])
