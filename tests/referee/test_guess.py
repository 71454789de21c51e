import pytest

from bot.decks.card import Kind, new_card
from bot.referee.guess import judge_guess


def card(name, kind=Kind.CHARACTER, *aliases):
    return new_card(name, kind, aliases=aliases)


@pytest.mark.parametrize(
    ("name", "text", "verdict"),
    [
        ("Dr. Wily", "dr wily", "right"),
        ("Singin' in the Rain", "singin’ in the rain", "right"),
        ("Earth, Wind & Fire", "earth wind and fire", "right"),
        ("Beyoncé", "BEYONCE!!", "right"),
        ("Spider-Man", "is it spiderman?", "right"),
        ("The Matrix", "matrix", "right"),
        ("Pinocchio", "pinochio", "right"),
        ("Batman", "batman 🦇", "right"),
        ("Batman", "batman superman robin joker", "wrong"),
        ("Henry VIII", "henry vii", "wrong"),
        ("Catwoman", "batwoman", "wrong"),
        ("Batman", "barman", "wrong"),
        ("Harry Potter", "harry", "close"),
        ("The Lion King", "the", "wrong"),
        ("Batman", "no idea", "chatter"),
        ("Batman", "I don’t know", "chatter"),
        ("Batman", "// batman", "chatter"),
        ("No Idea", "no idea", "right"),
    ],
)
def test_verdicts(name, text, verdict):
    assert judge_guess(text, card(name)) == verdict


def test_an_alias_is_right():
    assert (
        judge_guess("father christmas", card("Santa", Kind.CHARACTER, "Father Christmas"))
        == "right"
    )


def test_a_surname_is_enough_unless_another_card_shares_it():
    serena, venus = card("Serena Williams", Kind.PERSON), card("Venus Williams", Kind.PERSON)

    assert judge_guess("williams", serena, [serena]) == "right"
    assert judge_guess("williams", serena, [serena, venus]) == "close"
