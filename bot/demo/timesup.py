"""Four scripted players play a whole game of Time's Up! by text."""

import csv
from collections.abc import Callable
from importlib.resources import files
from random import Random

from bot.decks.builtin import classic_deck
from bot.decks.writer import write_deck
from bot.demo.player import Player
from bot.demo.transcript import Transcript
from bot.demo.world import World

NAMES = ("Ana", "Ben", "Chloé", "Dev")
DECK = "Demo"


def load_clues() -> dict[str, list[str]]:
    """For each card that the demo can be dealt, a clue for each round."""
    text = (files("bot.demo") / "clues.csv").read_text(encoding="utf-8")
    return {card: clues for card, *clues in csv.reader(text.splitlines())}


async def play(world: World, seed: int, write: Callable[[str], None]) -> None:
    await _Evening(world, Random(seed), write).play()


class _Evening:
    def __init__(self, world: World, luck: Random, write: Callable[[str], None]) -> None:
        self._world = world
        self._luck = luck
        self._players = [world.add_manager(NAMES[0]), *map(world.add_player, NAMES[1:])]
        self._transcript = Transcript(world, self._players, write)
        self._clues = load_clues()

    async def play(self) -> None:
        await self._set_up()
        while not self._players[0].sees("Rematch"):
            await self._play_turn()

    async def _set_up(self) -> None:
        host, *guests = self._players
        # The players have clues for these cards only, so the host makes a deck of them.
        file = write_deck([card for card in classic_deck() if card.name in self._clues])
        self._transcript.narrate(host, f"imports {len(self._clues)} cards as the deck {DECK}")
        await host.command("deck import", name=DECK, file=("demo.csv", file))
        await self._transcript.command(host, "timesup start", deck=DECK)
        for guest in guests:
            await self._transcript.press(guest, "Join")
        await self._transcript.press(host, "Deal the cards")
        unknown = host.find("Swap cards…")[1]["options"][0]["label"]
        self._transcript.narrate(host, f"swaps {unknown}")
        await host.choose("Swap cards…", unknown)
        for player in self._players:
            await self._transcript.press(player, "Ready")

    async def _play_turn(self) -> None:
        giver = next(player for player in self._players if player.sees("Start my turn", in_dm=True))
        call = giver.find("Start my turn", in_dm=True)[0].embeds[0]
        round_number = int(call["title"].split()[1])
        guesser = next(p for p in self._players if call["description"].endswith(p.name))
        await self._transcript.press(giver, "Start my turn", in_dm=True)
        while giver.sees("Got it"):
            await self._play_card(giver, guesser, round_number)

    async def _play_card(self, giver: Player, guesser: Player, round_number: int) -> None:
        card, luck = giver.card(), self._luck.random()
        if not await self._think(giver):
            return
        if round_number > 1 and luck < 0.05:
            await self._transcript.press(giver, "Pass")
            return
        await giver.whisper(self._clues[card][round_number - 1])
        if not await self._think(giver):
            return
        if luck > 0.9:
            await self._transcript.say(
                guesser, self._luck.choice(sorted(self._clues.keys() - {card}))
            )
            if round_number > 1 or not await self._think(giver):
                return
        await self._transcript.say(guesser, card.lower())

    async def _think(self, giver: Player) -> bool:
        """Let a few seconds go by, and return whether the turn is still on."""
        self._transcript.catch_up()
        await self._world.wait(self._luck.randint(2, 4))
        self._transcript.catch_up()
        return giver.sees("Got it")
