"""`gamenight run`."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path

from bot.cli import demo
from bot.config import ConfigError, NoToken, load_config


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser("run", help="start the bot", description="Start the bot.")
    parser.add_argument(
        "--env-file", type=Path, metavar="FILE", help="where the settings are (default: .env)"
    )
    parser.add_argument(
        "--or-demo", action="store_true", help="without a token, play the demo instead of failing"
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    try:
        if arguments.env_file and not arguments.env_file.exists():
            raise ConfigError(f"There is no file {arguments.env_file}. Check --env-file.")
        config = load_config(arguments.env_file or Path(".env"), os.environ)
    except ConfigError as error:
        print(error, file=sys.stderr)
        if not (arguments.or_demo and isinstance(error, NoToken)):
            return 2
        print("\nMeanwhile, here is a game between scripted players.\n", file=sys.stderr)
        status = demo.play()
        print(f"\nThat was the demo. To play on Discord: {error}", file=sys.stderr)
        return status

    from bot.cli.serving import serve

    return serve(config)
