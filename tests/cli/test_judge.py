import io
import sys

import pytest

from bot.cli import main


@pytest.fixture
def judge(monkeypatch, capsys):
    def run(data, *arguments):
        data = data if isinstance(data, bytes) else data.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        assert main(["judge", *arguments]) == 0
        rows = [line.split("\t") for line in capsys.readouterr().out.splitlines()]
        assert all(len(row) == 2 and row[1] for row in rows)
        return [verdict for verdict, _ in rows]

    return run


def test_each_guess_gets_a_verdict_and_a_reason(judge):
    lines = "Batman\tbatmna\nHarry Potter\tharry\nCatwoman\tbatwoman\nBatman\tlol"

    assert judge(lines, "guess") == ["right", "close", "wrong", "chatter"]


def test_the_options_reach_the_referee(judge):
    assert judge("Tycho Brahe\tbrahe\n", "guess") == ["close"]
    assert judge("Tycho Brahe\tbrahe\n", "guess", "--kind", "person") == ["right"]
    assert judge("Tycho Brahe\tbrahe\n", "guess", "--kind", "person", "--full-names") == ["close"]
    assert judge("Rocky II\trocky dos\n", "guess", "--lang", "es") == ["right"]
    assert judge("Batman\tdark knight\nBatman\tbatman\n", "clue") == ["fair", "foul"]
    assert judge("Batman\tdark knight\n", "clue", "--round", "2") == ["foul"]


def test_every_line_is_answered_once_whatever_it_holds(judge):
    lines = b"\nno tab\n\ttext\nBatman\t\nBatman\ta\tb\n\x81\x00\t\xff\nBatman\tx\ry\xe2\x80\xa8z\n"

    assert judge(lines, "guess") == ["chatter", "wrong", "wrong", "chatter", *["wrong"] * 3]
    assert len(judge(lines, "clue")) == 7
    assert judge("", "guess") == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_are_read_as_editors_save_them(judge, encoding):
    lines = "Édith Piaf\tedith piaf\r\nBeyoncé\tBEYONCE\r\n".encode(encoding)

    assert judge(lines, "guess") == ["right", "right"]
