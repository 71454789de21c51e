"""Between attempts: which clock comes next, and dealing it."""

from msgspec.structs import replace

from bot.games.chance import Chance
from bot.games.contract import Actor, Refusal, Step, UserId
from bot.games.roster import claim_start, new_roster, require_host, require_player
from bot.games.taketime import actions, attempts
from bot.games.taketime import campaign as campaigns
from bot.games.taketime.campaign import Campaign
from bot.games.taketime.cards import PACK, dealt_slots
from bot.games.taketime.clock.notation import parse_clock
from bot.games.taketime.events import ClockSkipped
from bot.games.taketime.rebirth import offered_tokens
from bot.games.taketime.state import (
    MAX_DISCUSSION_MINUTES,
    MIN_PLAYERS,
    Attempt,
    Challenge,
    Discussion,
    Game,
    Lobby,
    Pick,
    Rebirth,
    Reveal,
    Seat,
    Settings,
    Slot,
    Wait,
    is_partner,
)

RANDOM_TOKENS = 2
NO_PICK = Pick(None, is_face_up=False)


def new_game(
    host: Actor | None, settings: Settings, campaign: Campaign, seed: int, now_ms: int
) -> Game:
    return Game(
        chance=Chance(seed, 0),
        roster=new_roster(host, now_ms),
        partners=(),
        settings=_checked(settings),
        campaign=campaigns.resumed(campaign),
        rebirth=None,
        serial=0,
        phase=Lobby(),
        paused=None,
        moved_ms=now_ms,
    )


def next_challenge(game: Game) -> Challenge | None:
    progress, rebirth = game.campaign.progress, game.rebirth
    entry = campaigns.entry_named(game.campaign, rebirth.clock if rebirth else progress.current)
    if entry is None:
        return None
    bonuses = (rebirth or progress).bonuses if game.settings.takes_bonuses else 0
    return Challenge(entry, rebirth.tokens if rebirth else (), bonuses)


def configure(game: Game, action: actions.Configure) -> Game:
    require_host(game.roster, action.by)
    if not isinstance(game.phase, Lobby | Reveal):
        raise Refusal("taketime.mid_attempt")
    settings = _checked(replace(game.settings, **action.changes))
    if settings == game.settings:
        raise Refusal("already_so")
    return replace(game, settings=settings)


def _checked(settings: Settings) -> Settings:
    if not 0 <= settings.discussion_minutes <= MAX_DISCUSSION_MINUTES:
        raise Refusal("taketime.bad_minutes", most=MAX_DISCUSSION_MINUTES)
    return settings


def deal(game: Game, action: actions.Deal, step: Step) -> Game:
    _require_between_attempts(game, action.by, action.serial)
    if game.serial == 0:
        game = replace(game, roster=claim_start(game.roster, action.by, step))
    players = game.roster.present + game.partners
    if (missing := MIN_PLAYERS - len(players)) > 0:
        raise Refusal("too_few", count=missing)
    if (challenge := next_challenge(game)) is None:
        raise Refusal("stale")
    chance, cards = game.chance.shuffle(PACK)
    seats = tuple(
        _seat(player, *dealt_slots(number, len(players)), step)
        for number, player in enumerate(players)
    )
    attempt = Attempt(challenge, cards, seats, {}, 0, (), with_partners=False)
    minutes = game.settings.discussion_minutes
    ends_ms = step.now_ms + minutes * 60_000 if minutes else None
    is_pointed = not (game.partners and attempts.clock_of(challenge).terms.has_free_hand)
    phase = Discussion(attempt, ends_ms, False, Wait(step.now_ms, False), is_pointed)
    return replace(game, chance=chance, serial=game.serial + 1, phase=phase)


def _seat(player: UserId, hand: tuple[Slot, ...], reserve: tuple[Slot, ...], step: Step) -> Seat:
    """A partner's plan is made without its cards, so nobody need wait for it to look."""
    return Seat(
        player, False, hand, reserve, step.now_ms if is_partner(player) else None, NO_PICK, 0
    )


def reveal(game: Game, attempt: Attempt) -> Game:
    """End an attempt, and move the campaign on by its result."""
    is_passed, name = attempts.is_passed(attempt), attempt.challenge.entry.name
    game = replace(game, phase=Reveal(attempt, is_asked=False, solution=None))
    if game.rebirth is None and is_passed:
        campaign = campaigns.after_success(game.campaign, name, attempt.with_partners)
        return replace(game, campaign=campaign)
    if game.rebirth is None:
        return replace(game, campaign=campaigns.after_failure(game.campaign, name))
    if not is_passed:
        bonuses = campaigns.one_more(game.rebirth.bonuses)
        return replace(game, rebirth=replace(game.rebirth, bonuses=bonuses))
    campaign = campaigns.after_rebirth(game.campaign, attempt.with_partners)
    return replace(game, rebirth=None, campaign=campaign)


def may_skip(game: Game) -> bool:
    """Only a campaign's clock that the table has in front of it."""
    name = game.campaign.progress.current
    if name is None or game.rebirth or game.campaign.key is None:
        return False
    return not isinstance(game.phase, Reveal) or game.phase.attempt.challenge.entry.name == name


def skip_clock(game: Game, action: actions.SkipClock, step: Step) -> Game:
    _require_between_attempts(game, action.by, action.serial)
    name = game.campaign.progress.current
    if name is None or not may_skip(game):
        raise Refusal("stale")
    game = replace(game, roster=claim_start(game.roster, action.by, step))
    step.tell(ClockSkipped(name))
    return _back_to_lobby(replace(game, campaign=campaigns.after_skip(game.campaign, name)))


def choose_clock(game: Game, action: actions.ChooseClock) -> Game:
    _require_between_attempts(game, action.by, action.serial)
    name = _clock_name(game, action.clock)
    if name not in campaigns.open_clocks(game.campaign):
        raise Refusal("stale")
    if name == game.campaign.progress.current and game.rebirth is None:
        raise Refusal("already_so")
    campaign = campaigns.turned_to(game.campaign, name)
    return _back_to_lobby(replace(game, campaign=campaign, rebirth=None))


def choose_rebirth(game: Game, action: actions.ChooseRebirth) -> Game:
    _require_between_attempts(game, action.by, action.serial)
    if not campaigns.is_rebirth_open(game.campaign):
        raise Refusal("taketime.rebirth_closed")
    name = _clock_name(game, action.clock)
    offered = offered_tokens(parse_clock(game.campaign.clocks[action.clock].notation))
    chance, tokens = game.chance, action.tokens
    if tokens is None:
        chance, drawn = chance.shuffle(offered)
        tokens = drawn[:RANDOM_TOKENS]
    if not tokens or not set(tokens) <= set(offered):
        raise Refusal("taketime.bad_tokens")
    rebirth = Rebirth(name, tuple(sorted(set(tokens))), 0)
    return _back_to_lobby(replace(game, chance=chance, rebirth=rebirth))


def leave_rebirth(game: Game, action: actions.LeaveRebirth) -> Game:
    _require_between_attempts(game, action.by, action.serial)
    if game.rebirth is None:
        raise Refusal("stale")
    return _back_to_lobby(replace(game, rebirth=None))


def _back_to_lobby(game: Game) -> Game:
    return replace(game, serial=game.serial + 1, phase=Lobby())


def _clock_name(game: Game, index: int) -> str:
    if not 0 <= index < len(game.campaign.clocks):
        raise Refusal("stale")
    return game.campaign.clocks[index].name


def _require_between_attempts(game: Game, actor: Actor, serial: int) -> None:
    require_player(game.roster, actor)
    if serial != game.serial or not isinstance(game.phase, Lobby | Reveal):
        raise Refusal("stale")
