"""Measure the referee: `python tests/referee/measure.py FOLDER`. See docs/referee.md."""

import argparse
import random
import resource
import statistics
import sys
from pathlib import Path
from time import process_time

from bot.decks.builtin import classic_deck
from bot.decks.card import Kind, Translation, new_card
from bot.referee.clue import judge_clue
from bot.referee.guess import judge_guess
from bot.referee.language import LANGUAGES
from bot.referee.warmup import warm_up

LONGEST_MESSAGE = 4_000


def is_right(text, card):
    return judge_guess(text, card).verdict == "right"


def is_foul(text, card):
    return judge_clue(text, card, 1) is not None


# Each file, the question asked of its rows, and the answer that they should get.
FILES = {
    "typos": (is_right, True),
    "learner-typos": (is_right, True),
    "surnames": (is_right, True),
    "lookalikes": (is_right, False),
    "namesakes": (is_right, False),
    "word-families": (is_foul, True),
    "fair-clues": (is_foul, False),
}


def measure_accuracy(folder, shows_misses):
    print("file            kind      rows   odd rows  even rows     all")
    for name, (question, expected) in FILES.items():
        path = folder / f"{name}.tsv"
        if not path.exists():
            continue
        rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
        for kind in (Kind.OTHER, Kind.PERSON):
            hits = [question(text, new_card(card, kind)) == expected for card, text in rows]
            odd, even, whole = map(statistics.mean, (hits[::2], hits[1::2], hits))
            print(f"{name:15} {kind:7} {len(rows):6} {odd:10.1%} {even:10.1%} {whole:7.1%}")
        if shows_misses:
            # Only the odd rows are for tuning, so only they are ever shown.
            missed = (row for row, hit in zip(rows[::2], hits[::2], strict=True) if not hit)
            print("   ", " | ".join(f"{card} > {text}" for card, text in missed))


def peak_mib():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def measure_loading():
    for language in LANGUAGES:
        before, start = peak_mib(), process_time()
        warm_up(language)
        print(
            f"{language}: loads in {process_time() - start:.2f} s, +{peak_mib() - before:.1f} MiB"
        )


def elapsed_ms(judge, *arguments, **options):
    """Processor time, so that a busy machine does not count."""
    start = process_time()
    judge(*arguments, **options)
    return (process_time() - start) * 1_000


def measure_guesses():
    chance = random.Random(1)
    cards = chance.sample(classic_deck(), 100)
    times = []
    for card in cards:
        cut = chance.randrange(len(card.name))
        typo = card.name[:cut] + card.name[cut + 1 :]
        for text in (card.name, f"is it {typo}?", card.name.split()[-1], chance.choice(cards).name):
            times.append(elapsed_ms(judge_guess, text, card, cards))
    median, tail = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    print(f"a guess among 100 cards: median {median:.2f} ms, 99th percentile {tail:.2f} ms")


def long_texts():
    chance = random.Random(1)

    def jumble(letters, length, prefix=""):
        return " ".join(prefix + "".join(chance.choices(letters, k=length)) for _ in range(2_000))

    texts = {
        "prose": "a wizard who went to school and fought a dark lord " * 100,
        "one word": "a" * LONGEST_MESSAGE,
        "single letters": jumble("bcfgjkmquvxz", 1),
        "short words": jumble("bcfgjkmquvxz", 3),
        "near the name": jumble("jkqxz", 4, "cham"),
        "look-alikes": jumble("1|!04а$x", 3),
        "numbers": "twenty one hundred and " * 200,
        "cues": jumble("jkqxz", 3, "rhymes with starts with "),
        "apostrophes": jumble("jkqxz", 2, "l'x's"),
        "ligatures": jumble("ﷺﬃ㎒⒇", 2),
        "ideographs": jumble([chr(code) for code in range(0x4E00, 0x9FFF)], 2),
        "accents": "e\u0301\u0302\u0303" * 1_000,
        "emoji": "🦁👑" * 2_000,
        "dots": "." * LONGEST_MESSAGE,
        "any character": "".join(map(chr, chance.sample(range(0xD000), LONGEST_MESSAGE))),
        "markup": "<a:" * 1_400,
        "lines": "//\n" * 1_400,
    }
    return {name: text[:LONGEST_MESSAGE] for name, text in texts.items()}


def measure_long_texts():
    translations = (
        Translation("es", ("Harry Potter 7 y la cámara secreta",)),
        Translation("fr", ("Harry Potter 7 et la Chambre des secrets",)),
    )
    name = "Harry Potter 7 and the Chamber of Secrets"
    card = new_card(name, Kind.TITLE, translations=translations)
    for judge, extras in ((judge_guess, [classic_deck()[:100]]), (judge_clue, [1, 2, 3])):
        worst = max(
            (elapsed_ms(judge, text, card, extra, language=code), kind, code)
            for kind, text in long_texts().items()
            for extra in extras
            for code in LANGUAGES
        )
        print("{}, slowest long text: {:.1f} ms ({}, {})".format(judge.__name__, *worst))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="holds files of card<TAB>text")
    parser.add_argument("--misses", action="store_true", help="list the odd rows misjudged")
    arguments = parser.parse_args()
    measure_loading()
    measure_guesses()
    measure_long_texts()
    if arguments.folder:
        measure_accuracy(arguments.folder, arguments.misses)
