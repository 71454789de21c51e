"""How little a newcomer has to press, and to read."""

from collections import Counter

import pytest

from tests.support.party import NAMES, Party
from tests.support.sim import close_dms, public, public_text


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


async def test_the_small_print_leaves_the_card_once_one_is_won(world):
    party = await Party.in_turn(world)
    assert "No emoji, no passing" in party.giver.find("Got it")[0].content
    await party.win()

    name, hint, time, end = party.giver.find("Got it")[0].content.splitlines()
    assert (name[0], hint[0], time[0]) == ("#", "💡", "⏳")
    assert "<t:" in end


async def test_a_turn_names_its_guessers(world):
    party = await Party.in_turn(world)

    assert f"{party.giver.name} gives clues to **{party.guesser.name}**" in party.board


async def test_a_whole_game_leaves_a_box_a_round_and_no_dead_button(world):
    party = await Party.in_break(world)
    await party.play_to_the_end(wins_a_turn=3)

    *earlier, final = public(world)
    titles = [embed["title"] for message in earlier for embed in message.embeds]
    assert [title.partition(" of")[0] for title in titles[1:]] == ["Round 1", "Round 2", "Round 3"]
    assert public_text(world).count("turn won 3 cards") == 6
    seen = [message for player in party.players for message in player.in_channel() + player.in_dm()]
    assert {message.id for message in seen if message.components} == {final.id}
