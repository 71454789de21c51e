from collections import Counter

from bot.decks.builtin import load_deck
from bot.demo.timesup import load_clues
from bot.referee.clue import judge_clue
from bot.referee.guess import judge_guess

DECK = load_deck("starter")


def test_the_deck_has_a_hundred_cards_a_side():
    assert Counter(card.side for card in DECK) == {"yellow": 100, "blue": 100}


def test_each_name_is_right_for_its_own_card_and_no_other():
    for card in DECK:
        for name in card.names:
            assert [other for other in DECK if judge_guess(name, other).verdict == "right"] == [
                card
            ]


def test_the_demo_has_fair_clues_for_every_card_that_it_can_be_dealt():
    clues = load_clues()
    for card in DECK:
        if card.side == "yellow":
            fouls = [judge_clue(clue, card, n) for n, clue in enumerate(clues[card.name], start=1)]
            assert fouls == [None] * 3, card.name
