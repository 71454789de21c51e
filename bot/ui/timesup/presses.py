"""What each Time's Up! button and menu asks for."""

from bot.decks.builtin import DECKS, load_deck
from bot.decks.card import Side
from bot.games.contract import Refusal
from bot.games.timesup import actions
from bot.games.timesup.settings import Mode
from bot.games.timesup.state import Result
from bot.games.timesup.view import View
from bot.ui.controls import Press, choice, number
from bot.ui.face import Intent
from bot.ui.timesup.menus import HOUSE_RULES


def interpret(press: Press, view: View) -> Intent:
    by = press.by
    match press.verb, press.args, press.values:
        case "mark", (draw, result), ():
            return Intent(actions.MarkCard(by, number(draw), choice(Result, result), press.sent))
        case "start", (turn,), ():
            return Intent(actions.StartTurn(by, number(turn)))
        case "deal", (), ():
            return Intent(actions.Deal(by, load_deck(view.settings.deck)))
        case "swap", (), cards:
            return Intent(actions.SwapCards(by, tuple(map(number, cards))))
        case "ready", (), ():
            return Intent(actions.Ready(by))
        case "skip", (turn, giver), ():
            return Intent(actions.SkipGiver(by, number(turn), number(giver)))
        case "sit_out", (), ():
            return Intent(actions.SitOut(by))
        case "stand_in", (team,), ():
            return Intent(actions.MovePlayer(by, by.id, number(team)))
        case "merge", (team,), ():
            return Intent(actions.MergeTeam(by, number(team)))
        case "propose", (turn, _), (value,):
            play, _, is_award = value.partition("/")
            return Intent(
                actions.ProposeCorrection(by, number(turn), number(play), is_award == "1")
            )
        case "answer", (serial, is_upheld), ():
            return Intent(actions.AnswerProposal(by, number(serial), is_upheld == "1"))
        case "retire", (turn, _), (play,):
            return Intent(actions.RetireCard(by, number(turn), number(play)))
        case "retire_menu", (), ():
            return Intent(menu=("retire",))
        case "teams" | "settings" | "more" | "fix", (), ():
            return Intent(menu=(press.verb,))
        case _:
            return _in_lobby(press)


def _in_lobby(press: Press) -> Intent:
    def configure(menu: str = "", **changes: object) -> Intent:
        return Intent(actions.Configure(press.by, changes), (menu,) if menu else ())

    match press.verb, press.args, press.values:
        case "mode", (mode,), ():
            return configure(mode=choice(Mode, mode))
        case "expert", (is_expert,), ():
            return configure(is_expert=is_expert == "1")
        case "seconds", (), (seconds,):
            return configure("settings", seconds=number(seconds))
        case "cards", (), (cards,):
            return configure("settings", cards=number(cards))
        case "deck", (), (value,) if value.partition("/")[0] in DECKS:
            deck, _, side = value.partition("/")
            return configure("settings", deck=deck, side=choice(Side, side))
        case "house", (), chosen:
            return configure("settings", **{rule: rule in chosen for rule in HOUSE_RULES})
        case "team_count", (), (count,):
            return configure("teams", teams=number(count))
        case "player", (), (player,):
            return Intent(menu=("teams", player))
        case "team", (player,), (team,):
            move = actions.MovePlayer(press.by, number(player), number(team))
            return Intent(move, ("teams", player))
        case "shuffle", (shuffles,), ():
            return Intent(actions.ShuffleTeams(press.by, number(shuffles)), ("teams",))
    raise Refusal("stale")
