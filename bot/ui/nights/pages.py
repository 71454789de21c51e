"""What a night posts, from the sign-up to the recap."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from bot.games.contract import UserId
from bot.nights.agenda import Step
from bot.nights.night import Answer, Evening, Night, Phase, Reply, Table, replying
from bot.nights.seating import votes
from bot.store.address import Address
from bot.store.results import Played
from bot.ui.nights.games import NEEDS, TAKE_TIME, TIMES_UP, game_name
from bot.ui.page import Button, Page, Tone
from bot.ui.text import (
    Markup,
    channel_link,
    joined,
    lines,
    local_time,
    mention,
    paragraphs,
    relative_time,
    role_mention,
    safe,
)
from bot.ui.words import Words

KIND = "night"
RECAP_GAMES = 5
RECAP_NAMES = 12

_TONES = {Reply.GOING: Tone.GOOD, Reply.MAYBE: Tone.PLAIN, Reply.CANT: Tone.PLAIN}


def address_of(night: Night) -> Address:
    return Address(night.id, KIND, night.guild_id, night.channel_id)


def title(game: str | None, words: Words) -> str:
    return (
        words.label("night.title_of", game=game_name(game, words))
        if game
        else words.label("night.title")
    )


def sign_up(evening: Evening, answers: Sequence[Answer], role_id: int | None, words: Words) -> Page:
    rolls = (
        words(f"night.reply.{reply}", number=len(players), players=_mentions(players))
        for reply in Reply
        if (players := replying(answers, reply))
    )
    when, is_open = local_time(evening.starts_ms), evening.phase is Phase.SIGNING_UP
    is_vote = is_open and evening.game is None
    return Page(
        text=lines(
            words(f"night.post.{evening.phase}", when=when, soon=relative_time(evening.starts_ms)),
            role_mention(role_id) if role_id and is_open else "",
        ),
        title=safe(game_name(evening.game, words) if evening.game else ""),
        body=paragraphs(
            lines(*rolls),
            _tally(answers, words) if is_vote else "",
            words("night.post.ask_and_vote" if is_vote else "night.post.ask") if is_open else "",
        ),
        rows=_controls(evening, words) if is_open else (),
        calls_role=role_id,
    )


def _tally(answers: Sequence[Answer], words: Words) -> Markup:
    tally = votes(answers)
    return lines(*(words(f"night.vote.{game}", count=tally[game]) for game in NEEDS))


def _controls(evening: Evening, words: Words) -> tuple[tuple[Button, ...], ...]:
    day = evening.day.isoformat()
    replies = [
        Button(words.label(f"night.button.{r}"), "reply", (day, r), _TONES[r]) for r in Reply
    ]
    ballot = [
        Button(words.label("night.button.vote", game=game_name(game, words)), "vote", (day, game))
        for game in NEEDS
        if evening.game is None
    ]
    dm = (
        ()
        if evening.has_done(Step.DMS)
        else (Button(words.label("night.button.dm"), "dm", (day,)),)
    )
    return tuple(replies), tuple(ballot), dm


def reminder(night: Night, evening: Evening, answers: Sequence[Answer], words: Words) -> Page:
    post = f"https://discord.com/channels/{night.guild_id}/{evening.channel_id}/{evening.made(Step.SIGN_UP)}"
    going = len(replying(answers, Reply.GOING))
    return Page(
        lines(
            words(
                "night.reminder",
                when=local_time(evening.starts_ms, "t"),
                soon=relative_time(evening.starts_ms),
            ),
            words("night.reminder_going", count=going, link=Markup(post)),
        )
    )


def dm_reminder(evening: Evening, words: Words) -> Page:
    when, soon = local_time(evening.starts_ms, "t"), relative_time(evening.starts_ms)
    return Page(words("night.dm", channel=channel_link(evening.channel_id), when=when, soon=soon))


def notice(
    key: str, starts_ms: int, told: tuple[UserId, ...], words: Words, then: str = ""
) -> Page:
    """For those who signed up, since an edit notifies nobody."""
    news = words(f"night.notice.{key}", when=local_time(starts_ms))
    return Page(lines(news, then, _pings(told)), calls=told)


def next_time(night: Night, words: Words) -> str:
    next_ms, channel = night.next_start_ms(), channel_link(night.channel_id)
    return words("night.notice.next", when=local_time(next_ms), channel=channel) if next_ms else ""


def call(table: Table, words: Words) -> Page:
    return Page(lines(words("night.call"), _pings(table.players)), calls=table.players)


def doors(
    evening: Evening, expected: tuple[UserId, ...], words: Words, *, may_thread: bool
) -> Page:
    """Those who have been called to a thread are not called twice."""
    game = game_name(evening.game, words)
    away = [
        t for t in evening.tables if t.is_open and t.channel_id not in (None, evening.channel_id)
    ]
    called = tuple(p for p in expected if not any(p in table.players for table in away))
    links = words.listed(channel_link(table.channel_id or 0) for table in away)
    another = Button(words.label("night.button.table"), "table", (evening.day.isoformat(),))
    is_take_time = evening.game == TAKE_TIME.rules.kind
    return Page(
        text=lines(words("night.doors.open", game=game), _pings(called)),
        body=lines(
            words("night.doors.away", tables=links) if away else "",
            words("night.doors.here") if len(away) < len(evening.tables) else "",
            words("night.doors.no_threads") if is_take_time and not may_thread else "",
        ),
        rows=((another,),) if is_take_time and may_thread else (),
        calls=called,
    )


def recap(played: Sequence[Played], next_ms: int | None, words: Words) -> Page:
    parts: defaultdict[tuple[int, int], list[Played]] = defaultdict(list)
    for each in played:
        parts[each.game_id, each.part].append(each)
    games = [rows for rows in parts.values() if rows[0].kind == TIMES_UP.rules.kind]
    attempts = [rows[0] for rows in parts.values() if rows[0].kind == TAKE_TIME.rules.kind]
    return Page(
        text=words("night.recap.title", count=len({each.player for each in played})),
        body=paragraphs(
            _times_up_recap(games, words),
            _take_time_recap(attempts, words),
            lines(
                words("night.recap.next", when=local_time(next_ms)) if next_ms else "",
                words("night.recap.stats"),
            ),
        ),
    )


def _times_up_recap(games: Sequence[Sequence[Played]], words: Words) -> Markup:
    won = [winners for rows in games if (winners := [row.player for row in rows if row.is_win])]
    guessed: Counter[UserId] = Counter()
    turns: Counter[UserId] = Counter()
    for row in (row for rows in games for row in rows):
        guessed[row.player] += row.guessed
        turns[row.player] = max(turns[row.player], row.best_turn)
    return lines(
        *(
            words("night.recap.won", players=_mentions(winners[:RECAP_NAMES]))
            for winners in won[-RECAP_GAMES:]
        ),
        _best("best_turn", turns, words),
        _best("most_guessed", guessed, words),
    )


def _best(key: str, scores: Counter[UserId], words: Words) -> Markup:
    if not (top := max(scores.values(), default=0)):
        return Markup()
    players = [player for player in scores if scores[player] == top]
    return words(f"night.recap.{key}", players=_mentions(players[:RECAP_NAMES]), count=top)


def _take_time_recap(attempts: Sequence[Played], words: Words) -> Markup:
    tried = Counter(attempt.channel_id for attempt in attempts)
    passed = Counter(attempt.channel_id for attempt in attempts if attempt.is_win)
    return lines(
        *(
            words("night.recap.table", table=channel_link(table), passed=passed[table], count=count)
            for table, count in tried.items()
        )
    )


def _mentions(players: Iterable[UserId]) -> Markup:
    return joined(", ", map(mention, players))


def _pings(players: Iterable[UserId]) -> Markup:
    return joined(" ", map(mention, players))
