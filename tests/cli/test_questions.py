import json

import pytest

from game.cli.main import main
from game.files.formats.map_writer import write_map
from game.model.scenario import Scenario
from tests.builders import board, fight, terrain, token

QUICK = "--battles", "20", "--no-plans"


@pytest.fixture
def yard(tmp_path):
    tokens = token("Ada", "crew", "A2", 6), token("<b>Rat", "rats", "H2", 4)
    state = fight(board(8, 3, terrain("crate", "G2")), *tokens)
    write_map(tmp_path / "yard.toml", Scenario("Yard", state.board, state.tokens, "crew"))
    return str(tmp_path / "yard.toml")


def answer(capsys, *words):
    assert main([*words, *QUICK, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_commands_and_the_report_give_one_answer_for_any_jobs(yard, capsys, tmp_path):
    curve, ranking = (answer(capsys, command, yard, "--jobs", "1") for command in ("how-many", "what-matters"))
    page = tmp_path / "yard.html"
    report = answer(capsys, "report", yard, "-o", str(page), "--how-many", "--what-matters", "--jobs", "2")
    assert (report["how_many"], report["what_matters"]) == ([[curve]], [ranking])
    assert curve["points"][0]["wins"] == ranking["wins"] > curve["points"][-1]["wins"]
    listed = {factor["id"] for factor in ranking["factors"] + ranking["skipped"] if factor["kind"] != "rule"}
    assert len(listed) == 7 and {"crate G2", "watching"} <= listed
    text = page.read_text(encoding="utf-8")
    assert "crate at G2" in text and "Number: &lt;b&gt;Rat" in text and "<b>Rat" not in text


def test_a_report_asks_nothing_unless_told_to(yard, capsys, tmp_path):
    assert answer(capsys, "report", yard, "-o", str(tmp_path / "yard.html")).keys() == {"file", "results"}
    assert "Two more questions can be put" in (tmp_path / "yard.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("command", "expected"), [("how-many", "1 (actuel)"), ("what-matters", "Caisse en G2")])
def test_the_answers_are_told_in_words(yard, capsys, command, expected):
    assert main([command, yard, *QUICK, "--jobs", "1", "--lang", "fr"]) == 0
    assert expected in capsys.readouterr().out


def test_a_narrow_terminal_keeps_an_interval_on_one_line(yard, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "72")
    assert main(["how-many", yard, *QUICK, "--jobs", "1", "--lang", "fr"]) == 0
    table = capsys.readouterr().out.split("\n\n")[1].splitlines()
    assert all(line.count("(") == line.count(")") for line in (row[:40] for row in table))


@pytest.mark.parametrize(("words", "cause"), [(["--enemy", "Ada"], "--enemy"), (["--battles", "5"], "at least 20")])
def test_a_question_that_cannot_be_asked_is_refused_with_its_cause(yard, capsys, words, cause):
    assert main(["how-many", yard, *words]) == 2
    assert cause in capsys.readouterr().err
