"""`gamenight demo`."""

import argparse
import sys
from collections.abc import Callable
from importlib.util import find_spec

from bot.ui.words import ENGLISH, languages

SCRIPTS = ("timesup", "taketime", "night")


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    about = "watch scripted players play, with no token and no network"
    parser = add_parser("demo", help=about, description=about.capitalize() + ".")
    parser.add_argument("--script", choices=SCRIPTS, default=SCRIPTS[0], help="the game to play")
    parser.add_argument(
        "--seed", type=int, default=1, metavar="N", help="the same seed plays the same game"
    )
    parser.add_argument(
        "--lang",
        choices=languages(),
        default=ENGLISH,
        help="the language of the server and its players",
    )
    parser.set_defaults(run=lambda given: play(given.script, given.seed, given.lang))


def play(script: str = SCRIPTS[0], seed: int = 1, language: str = ENGLISH) -> int:
    if find_spec("simcord") is None:
        print(
            'The demo needs the "demo" extra. In the project\'s folder, run: pip install ".[demo]"',
            file=sys.stderr,
        )
        return 2

    from bot.demo.scripts import run_script

    run_script(script, seed, language, print)
    return 0
