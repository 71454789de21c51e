"""/clock: a server's own clocks."""

import pytest

from tests.support.crew import Crew
from tests.support.sim import (
    answer,
    attached,
)


@pytest.fixture
def admin(world):
    return world.add_manager("Admin")


async def listed(player, **options):
    return answer(await player.command("clock list", **options)).replace("\\", "")


async def test_an_added_clock_is_answered_with_its_picture_and_rules_and_can_be_played(
    world, admin
):
    result = await admin.command("clock add", name="Our @everyone", notation="2: COLORS ls")

    assert "Segment 2: exactly 1 Solar and 1 Lunar" in answer(result)
    assert result.response.attachments[0].filename == "board.png"
    offered = await admin.member.autocomplete(world.channel, "taketime start", "clock", "our")
    crew = await Crew.in_lobby(world, clock=offered[0]["value"])
    assert "exactly 1 Solar and 1 Lunar" in crew.board


async def test_a_mistake_gets_its_clause_and_the_nearest_word(admin):
    said = answer(await admin.command("clock add", name="A", notation="1: cards 2; 4: higest"))

    assert "higest" in said
    assert "Did you mean “highest”?" in said
    assert "no clocks of its own" in await listed(admin)


async def test_a_name_is_not_overwritten(admin):
    await admin.command("clock add", name="A", notation="plain")

    assert "already a clock" in answer(
        await admin.command("clock add", name="a", notation="1: draw")
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_a_box_imports_however_it_was_saved_and_lists_back(world, admin, encoding):
    text = "Été = clock: no cap\r\nDeux = 3 5: ban 10–12\r\n"
    await admin.command("clock import", file=("Mine.txt", text.encode(encoding)))
    result = await admin.command("clock list", box="mine")

    assert "Mine**: 2 clocks" in await listed(admin)
    exported = attached(world, result.response._message).decode()
    assert exported == "Été = clock: no cap\nDeux = 3 5: ban 10-12\n"


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"New = plain\nBad = 1: cards 1, colours SL", "Line 2 has a mistake"),
        ("".join(f"C{n} = plain\n" for n in range(201)).encode(), "200 clocks at most"),
        (b"New = plain\n" + b" " * 65536, "over 64 KB"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\x0dIHDR\x00\x01", "can't read that file"),
        (b"", "no clocks"),
    ],
    ids=["mistake", "many", "large", "binary", "empty"],
)
async def test_a_failed_import_changes_nothing(admin, data, said):
    await admin.command("clock import", file=("Mine.txt", b"Old = plain"))

    assert said in answer(await admin.command("clock import", file=("Mine.txt", data)))
    assert "**Old** = plain" in await listed(admin, box="Mine")


async def test_the_largest_box_and_the_most_crowded_clock_fit(world, admin):
    crowded = "clock: free hand, no cap, spread 40, first cards from 2; " + "; ".join(
        f"{n}: gap {n}, closest {n}" for n in range(1, 7)
    )
    text = "".join(f"{'*' * 36}{n:04} = {crowded}\n" for n in range(200))
    assert "200 clocks" in answer(
        await admin.command("clock import", file=("Big.txt", text.encode()))
    )
    assert "more, in the attached file" in await listed(admin, box="Big")
    crew = await Crew.in_placement(world, 4, box="Big")
    await crew.fail()

    assert "**0 of 200**" in answer(await admin.command("taketime progress"))
    assert "Segment 6" in answer(await admin.command("game status"))


async def test_a_box_that_is_replaced_or_removed_keeps_its_progress(world, admin):
    await admin.command("clock import", file=("Mine.txt", b"A = plain\nB = plain"))
    crew = await Crew.in_lobby(world, box="Mine", campaign="Ours")
    await crew.attempt_once(wins=True)
    assert "full name" in answer(await admin.command("clock remove", name="Mine"))
    removed = await admin.command("clock remove", name="Mine /")
    assert attached(world, removed.response._message) == b"A = plain\nB = plain\n"
    await crew.attempt_once(wins=False)
    await crew.host.command("game end")
    assert "no box called" in answer(await admin.command("taketime start", campaign="Ours"))

    await admin.command("clock import", file=("x.txt", b"New = plain\nA = 1: draw"), box="mine")

    assert "**1 of 2**" in answer(await admin.command("taketime progress", campaign="Ours"))


async def test_one_clock_can_be_removed_from_a_box(admin):
    await admin.command("clock import", file=("Mine.txt", b"A = plain\nB = 1: draw"))

    assert "Removed **B**" in answer(await admin.command("clock remove", name="mine / b"))
    assert "1 clock" in await listed(admin)


async def test_only_a_manager_changes_clocks(world, admin):
    await admin.command("clock add", name="A", notation="plain")
    ana = world.add_player("Ana")

    assert "Manage Server" in answer(await ana.command("clock add", name="B", notation="plain"))
    assert "Manage Server" in answer(
        await ana.command("clock import", file=("b.txt", b"B = plain"))
    )
    assert "Manage Server" in answer(await ana.command("clock remove", name="A"))
    assert "**A** = plain" in await listed(ana)
