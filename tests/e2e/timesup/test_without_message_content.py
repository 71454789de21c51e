"""Without the Message Content intent."""

import pytest

from tests.support.party import Party
from tests.support.sim import (
    answer,
    close_dms,
    latest,
    public_text,
)


@pytest.fixture
def hears_chat():
    return False


async def test_the_bot_starts_and_says_so(world, caplog):
    party = await Party.in_lobby(world)

    assert not world.bot.intents.message_content
    assert any("intent is off" in record.message for record in caplog.get_records("setup"))
    assert "/guess" in party.board
    assert "/guess" in answer(await party.host.command("help"))


async def test_a_whole_game_by_guess_command_and_dm(world):
    party = await Party.in_break(world)
    for clue in ("well known", "famous", "🎭"):
        assert "/guess" in party.board
        await party.start()
        for _ in range(8):
            card = party.card
            await world.wait(4)
            await party.giver.whisper(clue)
            result = await party.guesser.command("guess", answer=card)
            assert not result.response.ephemeral

    assert sum(score.total for score in party.view.scores) == 24


async def test_unreadable_chat_is_neither_a_guess_nor_a_foul(world):
    party = await Party.in_turn(world)
    await party.giver.say(party.card)
    await party.guesser.say(party.card)

    assert party.results == []


async def test_an_opponents_guess_is_refused_in_private(world):
    party = await Party.in_turn(world)

    assert "isn't your turn" in answer(await party.opponents[0].command("guess", answer=party.card))
    assert party.results == []


async def test_with_closed_dms_clues_go_by_command(world):
    party = await Party.in_break(world)
    close_dms(world, party.giver)
    await party.start()
    card = party.card

    assert "gives away the name" in answer(await party.giver.command("clue", text=card))
    await party.giver.command("clue", text="quite tall")
    assert "quite tall" in latest(world)
    assert card not in public_text(world)
