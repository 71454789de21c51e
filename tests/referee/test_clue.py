import pytest

from bot.decks.card import Kind, new_card
from bot.referee.clue import judge_clue

CARD = new_card("The Lion King", Kind.TITLE, aliases=("Simba's Story",))


@pytest.mark.parametrize(
    ("round_number", "text", "foul"),
    [
        (1, "the story of a million animals", None),
        (1, "a LION", "names_card"),
        (1, "two kings", "names_card"),
        (1, "l i o n", "names_card"),
        (1, "lionking", "names_card"),
        (1, "simbas story", "names_card"),
        (1, "a big cat 🦁", "emoji"),
        (1, "https://a.example/cat.gif", "picture"),
        (2, "Simba!", None),
        (2, "jack-o'-lantern", None),
        (2, "big cat", "many_words"),
        (2, "big_cat", "many_words"),
        (2, "big-cat-rules-the-savannah", "many_words"),
        (3, "🦁👑 roooar hahaha", None),
        (3, "<:party:123>", None),
        (3, "<:lion:123>", "names_card"),
        (3, "🦁 cat", "speech"),
        (3, "🦁 2", "speech"),
        (3, "🇰🇪", "writing_emoji"),
        (3, "2️⃣", "writing_emoji"),
        (3, "🅰️", "writing_emoji"),
    ],
)
def test_fouls(round_number, text, foul):
    assert judge_clue(text, CARD, round_number) == foul
