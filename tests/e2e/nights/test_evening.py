import discord
from simcord.backend.models import Overwrite

from bot.demo.screen import text_of
from bot.nights.night import MAX_ANSWERS
from tests.support.club import Club, pinged, rows, stamp
from tests.support.crew import Crew
from tests.support.party import Party
from tests.support.sim import answer, close_dms, held_back, labels, press_id, public

START = "2026-01-07 20:00:05"


async def test_the_sign_up_pings_the_role_once_and_shows_each_answer(world):
    club = Club(world)
    await club.create()
    await club.until("2026-01-04 19:59")
    assert public(world) == []
    await club.until("2026-01-04 20:01")
    ana, ben, cleo, _ = club.members
    async with held_back(world):
        await club.press("Going", [ana, ben, cleo])
    await ben.press("Maybe")
    await cleo.press("Can't")

    assert stamp("2026-01-07 20:00") in club.post.content
    assert text_of(club.post).splitlines()[3:6] == [
        "✅ **Going (1):** Member0",
        "🤔 **Maybe (1):** Member1",
        "❌ **Can't (1):** Member2",
    ]
    assert [whom for _, whom in pinged(world)] == [{club.role.id}]
    (event,) = club.events
    assert (event.name, event.scheduled_start_time[:16]) == (
        "Game night: Time's Up!",
        "2026-01-07T19:00",
    )


async def test_only_those_who_asked_get_a_dm_and_a_closed_dm_stops_nobody_elses(world):
    club = await Club.signed_up(world, 5)
    closed, asked, undid, dropped_out, _ = club.members
    close_dms(world, closed)
    await club.press("Remind me by DM", [closed, asked, undid, undid, dropped_out])
    await dropped_out.press("Can't")
    await club.until("2026-01-07 19:01")

    assert [len(member.in_dm()) for member in club.members] == [0, 1, 0, 0, 0]
    assert "4 are going" in club.said("Game night starts")[0].content
    assert "Remind me by DM" not in labels(club.post)


async def test_the_lobby_opens_by_itself_and_whoever_comes_first_hosts(world):
    club = await Club.signed_up(world, 5)
    await club.members[3].press("Maybe")
    await club.members[4].press("Can't")
    _, going = club.members[0].find("Going")
    await club.until(START)

    assert pinged(world)[-1][1] == {member.id for member in club.members[:4]}
    assert labels(club.post) == []
    assert "have closed" in answer(await press_id(club.admin, going["custom_id"]))
    assert "Press **Join** first" in answer(await club.admin.press("Deal the cards"))
    assert "first is the host" in answer(await club.admin.command("game status"))
    for menu in ("Settings", "Teams"):
        assert answer(await club.admin.press(menu))
    await club.until("2026-01-07 20:35")
    club.members.reverse()
    party = await club.join_party()
    await party.deal()
    assert (party.state.roster.host, party.is_in_break) == (club.members[0].id, True)


async def test_a_night_that_nobody_comes_to_ends_without_a_recap(world):
    club = await Club.signed_up(world)
    await club.until("2026-01-07 22:00")

    assert (club.games, club.said("That was game night")) == ([], [])
    assert "is over" in club.post.content
    assert len(pinged(world)) == 2


async def test_the_vote_chooses_the_game_and_counts_only_those_who_can_come(world):
    club = await Club.signed_up(world, 4, game="vote")
    await club.press("Vote Time's Up!", club.members[:3])
    await club.press("Vote Take Time", club.members[2:])
    await club.members[0].press("Can't")

    assert "teams: 1 vote" in text_of(club.post)
    assert "silence: 2 votes" in text_of(club.post)
    await club.until(START)
    assert club.games == [("taketime", world.channel.id)]


async def test_the_recap_names_the_winners_and_the_night_counts_as_attended(world):
    await world.add_manager("Boss").command("settings", seconds=300)
    club = await Club.signed_up(world)
    await club.until(START)
    party = await club.join_party()
    await party.host.press("Settings")
    await party.host.press("Cards")
    await party.host.choose("Number of cards", "10")
    await party.deal()
    star = party.giver
    winners = [star, party.guesser]
    await party.play_to_the_end()
    await world.wait(12 * 60)

    (recap,) = map(text_of, club.said("That was game night"))
    won = next(line for line in recap.splitlines() if line.startswith("🏆"))
    assert [m for m in club.members if m.name in won] == sorted(winners, key=lambda p: p.id)
    assert "with 4 players" in recap
    assert f"Next time: {stamp('2026-01-14 20:00')}" in recap
    assert "Nights attended: **1**" in answer(await star.command("stats"))
    assert rows(world, "SELECT * FROM answers") == []


async def test_take_time_splits_into_threads_and_regulars_find_their_campaign(world):
    club = await Club.signed_up(world, 5, game="taketime")
    await club.until(START)
    tables = {thread: club.called_to(thread) for thread in world.channel.threads}
    assert sorted(map(len, tables.values())) == [2, 3]
    assert sorted(club.games) == [("taketime", thread.id) for thread in tables]
    (first, ahead), (second, behind) = tables.items()
    for thread, members, wins in ((first, ahead, True), (second, behind, False)):
        crew = await club.join_crew(members, thread)
        await crew.attempt_once(wins=wins)
        await crew.host.command("game end")
    await club.until("2026-01-12 12:00")
    assert "1 attempt, 1 passed" in text_of(club.said("That was game night")[0])
    assert labels(club.said("Game night is on")[0]) == []

    await club.press("Going", [*behind, *reversed(ahead)])
    await club.until("2026-01-14 20:01")
    found = {
        frozenset(member.id for member in club.called_to(thread)): (
            Crew(world, club.members, thread).state.campaign.progress
        )
        for thread in world.channel.threads[2:]
    }
    assert found[frozenset(member.id for member in ahead)].passed == ("1-1",)
    assert found[frozenset(member.id for member in behind)].bonuses == 1

    await club.until("2026-01-19 12:00")
    await club.press("Going", behind)
    await club.until("2026-01-21 20:01")
    assert Crew(world, behind).state.campaign.name == "Night table 2"


async def test_someone_who_finds_the_table_full_opens_another(world):
    club = await Club.signed_up(world, 4, game="taketime")
    await club.until(START)
    assert f"a seat for you in <#{world.channel.id}>" in answer(
        await club.admin.press("Open another table")
    )
    await club.join_crew(club.members)
    await club.admin.press("Open another table")
    await club.admin.press("Open another table")

    (thread,) = world.channel.threads
    assert f"<@{club.admin.id}>" in club.said("This is your table", thread)[0].content
    assert Crew(world, [club.admin], thread).state.campaign.name == "Night table 2"


async def test_a_busy_channel_sends_the_night_to_a_thread(world):
    club = await Club.signed_up(world, game="taketime")
    await club.until("2026-01-07 19:58")
    strangers = await Crew.in_lobby(world, 2)
    await club.until(START)

    (thread,) = world.channel.threads
    assert club.called_to(thread) == club.members
    assert f"<#{thread.id}>" in text_of(club.said("Game night is on")[0])
    assert Crew(world, club.members, thread).state.campaign.key != strangers.state.campaign.key


async def test_a_busy_channel_with_no_threads_waits_its_turn(world):
    club = await Club.signed_up(world)
    await club.forbid(create_public_threads=True)
    await club.until("2026-01-07 19:58")
    strangers = await Crew.in_lobby(world, 2)
    await club.until("2026-01-07 20:05")
    assert club.games == [("taketime", world.channel.id)]
    await strangers.host.command("game end")
    await world.wait(30)

    assert club.games == [("timesup", world.channel.id)]
    assert len(club.said("another game is using")) == len(club.said("Game night is on")) == 1


async def test_a_game_that_the_guests_started_early_is_the_nights_game(world):
    club = await Club.signed_up(world)
    await club.until("2026-01-07 19:58")
    await Party.in_lobby(world, club.members[:2])
    await club.until(START)

    assert (len(club.games), world.channel.threads) == (1, [])
    assert len(club.said("Game night is on")) == 1


async def test_without_threads_or_events_the_night_goes_on_and_the_list_says_why(world):
    club = Club(world, 6)
    await club.forbid(create_public_threads=True, create_events=True)
    await club.create(game="taketime")
    await club.until("2026-01-05 12:00")
    await club.press("Going")
    await club.until(START)

    assert (club.games, club.events) == ([("taketime", world.channel.id)], [])
    assert "A table seats four" in text_of(club.said("Game night is on")[0])
    listed = await club.night("list")
    assert "Create Public Threads" in listed
    assert "Create Events" in listed


async def test_one_who_comes_alone_to_take_time_plays_with_a_robot(world):
    club = await Club.signed_up(world, 1, game="taketime")
    await club.until(START)
    assert not club.said("**Players:**")
    assert not club.said("Add a robot")
    (alone,) = club.members
    crew = await club.join_crew([alone])
    await alone.press("🤖 Add a robot")
    await crew.deal()

    assert len(crew.attempt.seats) == 2


async def kept_waiting(world):
    club = await Club.signed_up(world)
    await club.forbid(create_public_threads=True)
    await club.until("2026-01-07 19:59")
    others = await Party.in_turn(world)
    await others.win()
    await club.until(START)
    assert club.said("another game is using this channel")
    return club, others


async def test_the_game_that_kept_a_night_waiting_is_not_part_of_it(world):
    club, others = await kept_waiting(world)
    await others.host.command("game end")
    await world.wait(30)
    await club.play_a_card()
    await world.wait(12 * 60)

    attended = {player for (player,) in rows(world, "SELECT user_id FROM attendance")}
    assert attended == {member.id for member in club.members}


async def test_a_night_cancelled_while_it_waits_opens_no_lobby(world):
    club, others = await kept_waiting(world)
    await club.night("cancel")
    await others.host.command("game end")
    await world.wait(60)

    assert club.games == []
    assert "Called off" in club.post.content


async def test_a_table_that_starts_early_keeps_its_own_campaign(world):
    club = await Club.signed_up(world, 2, game="taketime")
    await club.until("2026-01-07 19:58")
    crew = await Crew.in_lobby(world, club.members, campaign="Owls")
    await club.until(START)
    await crew.attempt_once(wins=True)
    await crew.host.command("game end")
    await world.wait(12 * 60)

    assert rows(world, "SELECT DISTINCT campaign FROM regulars") == [("Owls",)]


async def test_nobody_is_reminded_of_a_night_that_the_bot_cannot_open(world):
    club = await Club.signed_up(world, 1)
    await club.press("Remind me by DM")
    await club.forbid(send_messages=True)
    await club.until("2026-01-07 19:05")

    assert club.members[0].in_dm() == []


async def test_a_full_sign_up_of_long_names_fits_and_shows_them_as_text(world):
    club = Club(world, 0)
    club.members = [world.add_player(f"{n:02}" + "*" * 30) for n in range(MAX_ANSWERS)]
    await club.create(game="vote")
    await club.until("2026-01-05 12:00")
    await club.press("Going")

    assert "79" + "\\*" * 17 + "…" in text_of(club.post)
    assert text_of(club.post).endswith("You don't need to know the rules.")


async def test_a_night_in_a_private_channel_is_not_announced_to_the_whole_server(world):
    club = Club(world)
    await club.create()
    hidden = discord.Permissions(view_channel=True).value
    backend = world.env.backend
    backend.set_overwrite(world.channel.id, Overwrite(world.guild.id, 0, allow=0, deny=hidden))
    for insider in (backend.bot_user.id, club.admin.id):
        backend.set_overwrite(world.channel.id, Overwrite(insider, 1, allow=hidden, deny=0))
    await club.until("2026-01-05 12:00")

    assert "Going" in labels(club.post)
    assert club.events == []
    assert "⚠️" not in await club.night("list")
