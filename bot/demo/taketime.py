"""Three scripted players try the first clocks of Take Time, until they have passed one."""

import re
from collections.abc import Callable

from bot.demo.player import Player
from bot.demo.screen import controls_of, label_of
from bot.demo.transcript import Transcript
from bot.demo.world import World

NAMES = ("Ana", "Ben", "Chloé")
MIN_ATTEMPTS, MAX_ATTEMPTS = 3, 7
PATIENCE = 3
DEAL_BUTTONS = ("Deal the cards", "Next clock", "Try again")
PLAN = "1s and 2s on segment 1, 3s and 4s on 2, and so on. Extremes first, two to a segment."


async def play(world: World, _: int, write: Callable[[str], None]) -> None:
    players = [world.add_player(name) for name in NAMES]
    host, transcript = players[0], Transcript(world, players, write)
    await transcript.command(host, "taketime start")
    for guest in players[1:]:
        await transcript.press(guest, "Join")
    failures, has_passed = 0, False
    for attempt in range(1, MAX_ATTEMPTS + 1):
        if failures == PATIENCE:
            await transcript.press(host, "Skip this clock")
            failures = 0
        await transcript.press(host, next(filter(host.sees, DEAL_BUTTONS)))
        await transcript.say(host, PLAN)
        for player in players:
            await transcript.press(player, "Look at my cards")
        piles = dict.fromkeys(range(1, 7), 0)
        while mover := next((player for player in players if _choices(player)), None):
            await world.wait(5)
            piles[await _place(mover, piles, transcript)] += 1
        failures = failures + 1 if host.sees("Try again") else 0
        has_passed |= not failures
        if has_passed and attempt >= MIN_ATTEMPTS:
            break
    await transcript.command(host, "taketime progress")
    await transcript.command(host, "game end")


def _choices(player: Player) -> list[str]:
    """The cards and segments that the player's own panel lets them press."""
    panel = player.in_dm()[-1:]
    labels = [label_of(control) for message in panel for control in controls_of(message)]
    return [label for label in labels if not label.startswith("🔒")]


async def _place(player: Player, piles: dict[int, int], transcript: Transcript) -> int:
    """Follow the plan, from nothing but what the player can see."""
    choices = _choices(player)
    cards = {
        label: int(found[1]) for label in choices if (found := re.fullmatch(r"[☀️🌙]+(\d+)", label))
    }
    segments = [int(label[3:]) for label in choices if label.startswith("On ")]

    def strain(card: str, segment: int) -> float:
        is_full = piles[segment] >= 2
        return 20 * is_full + abs(cards[card] - (2 * segment - 0.5)) - abs(cards[card] - 6.5) / 2

    card, segment = min(((c, s) for c in cards for s in segments), key=lambda move: strain(*move))
    if len(cards) > 1:
        await player.press(card)
    face_up = next((label for label in choices if label.startswith("Play it face up")), None)
    is_off_plan = abs(cards[card] - (2 * segment - 0.5)) > 1
    if face_up and is_off_plan:
        await player.press(face_up)
    face = "up" if face_up and is_off_plan else "down"
    transcript.narrate(player, f"places {card} on {segment}, face {face}")
    await player.press(f"On {segment}")
    transcript.catch_up(panels=False)
    return segment
