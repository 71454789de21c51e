"""`gamenight judge`: try the referee on lines of `card<TAB>text`."""

import argparse
from collections.abc import Callable

from bot.cli import stdin
from bot.decks.card import Kind, new_card
from bot.referee.language import ENGLISH, LANGUAGES


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    about = "try the referee on guesses or clues"
    parser = add_parser(
        "judge",
        help=about,
        description=f"{about.capitalize()}. Reads lines of card<TAB>text from standard input, "
        "and prints verdict<TAB>reason for each.",
    )
    parser.add_argument("what", choices=("guess", "clue"), help="what the texts are")
    parser.add_argument("--lang", choices=LANGUAGES, default=ENGLISH, help="the game's language")
    parser.add_argument(
        "--kind",
        choices=[kind.value for kind in Kind],
        default=Kind.OTHER.value,
        help="what the cards are (default: other, as for a card imported without a kind)",
    )
    parser.add_argument(
        "--round", type=int, choices=(1, 2, 3), default=1, help="the round that clues are given in"
    )
    parser.add_argument("--full-names", action="store_true", help="a surname is not enough")
    parser.set_defaults(run=judge)


def judge(arguments: argparse.Namespace) -> int:
    from bot.ui.messages.words import english

    for line in stdin.lines():
        verdict, reason = _judge_line(line, arguments)
        # Flushed, so that an author who types lines, or a program that does, is answered at once.
        print(f"{verdict}\t{english().label(f'referee.{reason}')}", flush=True)
    return 0


def _judge_line(line: str, arguments: argparse.Namespace) -> tuple[str, str]:
    """A verdict, and the key of its reason."""
    from bot.referee.clue import judge_clue
    from bot.referee.guess import judge_guess

    is_guess = arguments.what == "guess"
    name, tab, text = line.partition("\t")
    if not tab or not name.strip():
        if line.strip():
            return "wrong" if is_guess else "foul", "line.malformed"
        return "chatter" if is_guess else "fair", "line.blank"
    card = new_card(name.strip(), Kind(arguments.kind))
    if is_guess:
        ruling = judge_guess(text, card, language=arguments.lang, full_names=arguments.full_names)
        return ruling.verdict, f"guess.{ruling.reason}"
    foul = judge_clue(text, card, arguments.round, language=arguments.lang)
    return ("foul", f"clue.{foul}") if foul else ("fair", "clue.fair")
