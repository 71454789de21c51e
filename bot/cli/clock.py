"""`gamenight clock judge`."""

import argparse
import sys
from collections.abc import Callable


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser("clock", help="work with Take Time clocks")
    about = "read lines of CLOCK<TAB>BOARD, and print pass, fail or error and the reasons for each"
    subcommands = parser.add_subparsers(required=True, metavar="COMMAND")
    subcommands.add_parser("judge", help=about, description=about).set_defaults(run=judge)


def judge(_: argparse.Namespace) -> int:
    from bot.ui.taketime.verdicts import judge_line
    from bot.ui.words import english

    for line in sys.stdin.buffer:
        verdict, reasons = judge_line(line.decode("utf-8-sig", "replace"), english())
        print(verdict, reasons, sep="\t", flush=True)
    return 0
