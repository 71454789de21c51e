from tests.referee import measure


def test_the_script_that_gives_the_figures_counts_rows_rightly(tmp_path, capsys):
    (tmp_path / "typos.tsv").write_text("Batman\tbatmna\nBatman\trobin\n", encoding="utf-8")

    measure.measure_accuracy(tmp_path, shows_misses=False)

    row = capsys.readouterr().out.splitlines()[1]
    assert row.split() == ["typos", "other", "2", "100.0%", "0.0%", "50.0%"]
