"""What someone on a phone, who has not read the rules, has in front of them."""

from bot.demo.screen import text_of
from tests.support.crew import Crew
from tests.support.sim import close_dms, labels


async def test_a_hand_in_the_channel_stays_below_each_new_board(world):
    crew = await Crew.in_lobby(world)
    close_dms(world, crew.host)
    await crew.deal()
    await crew.look()
    assert crew.host.in_channel()[-1] is crew.panel(crew.host)

    await world.wait(61)
    assert "waiting for you" in crew.board
    assert crew.host.in_channel()[-1] is crew.panel(crew.host)
    assert sum("On 1" in labels(message) for message in crew.host.in_channel()) == 1


async def test_the_next_step_is_the_last_line_above_the_buttons(world):
    crew = await Crew.in_discussion(world, minutes=2)
    assert crew.board.splitlines()[-1].startswith("⏳ Under 2:00 left")
    await crew.look()
    await crew.place(1)

    assert text_of(crew.panel(crew.mover)).endswith("Pick a card, then a segment.")


async def test_looking_again_shows_the_hand_in_the_channel(world):
    crew = await Crew.in_discussion(world)
    await crew.host.press("Look at my cards")
    assert labels(crew.board_message) == ["Look at my cards"]
    await crew.host.press("Look at my cards")

    shown = crew.host.in_channel()[-1]
    assert shown.is_ephemeral
    assert "Your hand" in shown.content
