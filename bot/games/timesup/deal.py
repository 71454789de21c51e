"""The secret deal: everyone reads their cards and swaps those they dislike."""

from msgspec.structs import replace

from bot.games.contract import Refusal, Step, UserId
from bot.games.roster import claim_start, require_player
from bot.games.timesup import seating
from bot.games.timesup.actions import Deal, Ready, SwapCards
from bot.games.timesup.lobby import require_expert_count, require_lobby
from bot.games.timesup.settings import MIN_PLAYERS
from bot.games.timesup.state import Break, Dealing, Game, Teams

DEAL_MS = 90_000
READ_AFTER_SWAP_MS = 20_000
MAX_SPARES = 300


def deal(game: Game, action: Deal, step: Step) -> Game:
    require_lobby(game)
    game = replace(game, roster=claim_start(game.roster, action.by, step))
    if (missing := MIN_PLAYERS - len(game.roster.present)) > 0:
        raise Refusal("too_few", count=missing)
    if game.settings.is_expert:
        require_expert_count(game)
    count = game.settings.cards
    if len(action.deck) < count:
        raise Refusal("timesup.small_deck", count=len(action.deck))

    chance, shuffled = game.chance.shuffle(action.deck)
    # The other side's cards come up only once the chosen side is used up.
    cards = sorted(shuffled, key=lambda card: card.side != game.settings.side)[: count + MAX_SPARES]
    chance, players = chance.shuffle(game.roster.present)
    hands = {player: tuple(range(seat, count, len(players))) for seat, player in enumerate(players)}
    choosing = tuple(player for player in game.roster.present if hands[player])
    phase = Dealing(hands, tuple(range(count, len(cards))), choosing, step.now_ms + DEAL_MS)
    game = replace(game, chance=chance, cards=tuple(cards), phase=phase)
    if isinstance(game.seating, Teams):
        chance, order = chance.shuffle(seating.made_playable(game, game.seating).order)
        return replace(game, chance=chance, seating=Teams(order))
    return game


def swap_cards(game: Game, action: SwapCards, step: Step) -> Game:
    dealing = _choosing(game, action)
    hand = dealing.hands[action.by.id]
    unwanted = set(action.cards)
    if not unwanted or not unwanted <= set(hand):
        raise Refusal("stale")
    if len(unwanted) > len(dealing.spares):
        raise Refusal("timesup.no_spares", count=len(dealing.spares))
    spares = iter(dealing.spares)
    hand = tuple(next(spares) if card in unwanted else card for card in hand)
    dealing = replace(
        dealing,
        hands={**dealing.hands, action.by.id: hand},
        spares=tuple(spares),
        ends_ms=max(dealing.ends_ms, step.now_ms + READ_AFTER_SWAP_MS),
    )
    return replace(game, phase=dealing)


def ready(game: Game, action: Ready, step: Step) -> Game:
    return keep_hand(game, _choosing(game, action), action.by.id, step)


def keep_hand(game: Game, dealing: Dealing, player: UserId, step: Step) -> Game:
    choosing = tuple(other for other in dealing.choosing if other != player)
    if choosing:
        return replace(game, phase=replace(dealing, choosing=choosing))
    return gather(game, dealing, step)


def gather(game: Game, dealing: Dealing, step: Step) -> Game:
    """Shuffle all hands into one deck. Spare and swapped cards leave the game."""
    chance, cards = game.chance.shuffle(
        game.cards[card] for hand in dealing.hands.values() for card in hand
    )
    phase = Break(1, tuple(range(len(cards))), None, None, step.now_ms)
    return replace(game, chance=chance, cards=cards, phase=phase)


def _choosing(game: Game, action: SwapCards | Ready) -> Dealing:
    require_player(game.roster, action.by)
    if not isinstance(game.phase, Dealing):
        raise Refusal("timesup.deal_over")
    if action.by.id not in game.phase.choosing:
        raise Refusal("timesup.already_ready")
    return game.phase
