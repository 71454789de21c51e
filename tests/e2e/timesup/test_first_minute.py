"""How little a newcomer has to do before the first clue."""

from collections import Counter

import pytest

from tests.support.party import NAMES
from tests.support.sim import close_dms


@pytest.mark.parametrize("cards_come", ["by DM", "to closed DMs", "in the channel"])
async def test_four_people_reach_the_first_clue_with_three_presses_each(world, cards_come):
    host, *guests = players = [world.add_player(name) for name in NAMES[:4]]
    for player in players:
        if cards_come == "to closed DMs":
            close_dms(world, player)
        if cards_come == "in the channel":
            await world.bot.store.players.set_prefers_channel(player.id, True)
    await host.command("timesup start")
    for guest in guests:
        await guest.press("Join")
    await host.press("Deal the cards")
    for player in players:
        await player.press("Ready")
    call = host.find("Start my turn", in_dm=False)[0].content
    (giver,) = [player for player in players if f"<@{player.id}>" in call]
    await giver.press("Start my turn")
    card = giver.card()
    await giver.say("somebody rather well known")
    for player in players:
        if player != giver:
            await player.say(card)

    assert giver.card() != card
    presses = Counter(
        event.get("member", event)["user"]["id"]
        for _, name, event in world.env.backend.transcript
        if name == "INTERACTION_CREATE" and "custom_id" in event["data"]
    )
    assert sorted(presses.values()) == [2, 2, 2, 3]
