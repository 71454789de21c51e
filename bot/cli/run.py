"""`gamenight run`."""

import argparse
import sys
from collections.abc import Callable

from bot.cli import demo, env_file
from bot.config import ConfigError, NoToken


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser("run", help="start the bot", description="Start the bot.")
    env_file.add_option(parser)
    parser.add_argument(
        "--or-demo", action="store_true", help="without a token, play the demo instead of failing"
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    try:
        config = env_file.settings(arguments).config()
    except ConfigError as error:
        print(error, file=sys.stderr)
        if not (arguments.or_demo and isinstance(error, NoToken)):
            return 2
        print("\nMeanwhile, here is the demo.\n", file=sys.stderr)
        status = demo.play()
        print(f"\nThat was the demo. Playing on Discord takes a token.\n{error}", file=sys.stderr)
        return status

    from bot.cli.process.serving import serve

    return serve(config)
