from bot.cli import main


def check(path, capsys):
    return main(["deck", "check", str(path)]), *capsys.readouterr()


def test_cards_go_to_standard_output_and_notices_to_standard_error(tmp_path, capsys):
    path = tmp_path / "friday.csv"
    path.write_bytes("kind,name,fr\nperson,Pelé,\n,-M-,M\n,PELÉ,\n".encode())

    assert check(path, capsys) == (
        0,
        "Pelé\t\tperson\t\t\t\t\t\t\n-M-\t\tother\t\t\t\tM\t\t\n",
        "Line 4: Dropped “PELÉ”, a duplicate of line 2.\n",
    )


def test_a_refusal_exits_1_and_prints_no_card(tmp_path, capsys):
    path = tmp_path / "friday.csv"
    path.write_bytes(b'name,kind\nAdele,person\n"Zorro,character\n')

    status, out, err = check(path, capsys)

    assert (status, out) == (1, "")
    assert err.startswith("Line 3: A double quote")


def test_a_missing_file_is_named(tmp_path, capsys):
    status, out, err = check(tmp_path / "absent.csv", capsys)

    assert (status, out) == (1, "")
    assert "absent.csv" in err
