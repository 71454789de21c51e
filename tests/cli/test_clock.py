import io

from bot.cli import main
from tests.games.taketime.test_judging import EXAMPLE, THREE_ON_3


def test_judge_prints_one_verdict_a_line_and_exits_0(capsys, monkeypatch):
    lines = [
        f"\ufeffplain\t{EXAMPLE}\r".encode(),
        f"3: cards 2\t{THREE_ON_3}".encode(),
        f"clock: play highest, no face up\t{EXAMPLE.lower()}".encode(),
        f"3: crds 2\t{EXAMPLE}".encode(),
        f"1: cards 1, colours SL\t{EXAMPLE}".encode(),
        b"plain\tS1@1 S1@2",
        b"plain\tS13@1",
        b"",
        b"\xff\xfe\tjunk",
    ]
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\n".join(lines))))

    assert main(["clock", "judge"]) == 0
    printed = [line.split("\t") for line in capsys.readouterr().out.splitlines()]
    assert [verdict for verdict, _ in printed] == [
        "pass",
        "fail",
        "pass",
        "error",
        "fail",
        *["error"] * 4,
    ]
    assert "contradict" in printed[4][1]
    assert all(reasons for _, reasons in printed)
