import base64
import io
import json
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from html.parser import HTMLParser

import pytest
from msgspec.structs import replace
from PIL import Image

from game.cli.main import main
from game.files.formats.map_writer import write_map
from game.lab.report.page import Subject, write_report
from tests.builders import H, terrain
from tests.lab.trials import fought, skirmish

SCRIPT = '<script>alert("[b]{{x}}")</script>'
HEXFIRE = [sys.executable, "-c", "import sys; from game.cli.main import main; sys.exit(main())"]


@pytest.fixture
def hexfire(capsys, monkeypatch, tmp_path):
    """Runs a command beside a few maps, and gives what it printed: on standard error if it was to fail."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    plain = skirmish().scenario
    odd = [replace(each, side=SCRIPT) if each.side == "raiders" else each for each in plain.tokens]
    odd[0] = replace(odd[0], name=SCRIPT, at=H("J1"))
    crated = replace(plain.board, terrain=(terrain("crate", "A1"),))
    write_map(tmp_path / "plain.toml", plain)
    write_map(tmp_path / "odd.toml", replace(plain, name=SCRIPT, tokens=tuple(odd)))
    write_map(tmp_path / "alone.toml", replace(plain, tokens=plain.tokens[:2]))
    write_map(tmp_path / "empty.toml", replace(plain, tokens=(), players=""))
    write_map(tmp_path / "faulty.toml", replace(plain, board=crated))

    def run(words, status=0):
        assert main(words.split()) == status
        out, err = capsys.readouterr()
        assert not (out if status else err)
        return err if status else out

    return run


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data

    def pictures(self):
        held = [address.partition(",")[2] for address in self.addresses if address.startswith("data:image")]
        return [Image.open(io.BytesIO(base64.b64decode(data))) for data in held]


def test_simulate_gives_one_answer_for_any_jobs_and_language(hexfire):
    printed = hexfire("simulate plain.toml --battles 12 --seed 5 --swap --json --jobs 1")
    assert printed == hexfire("simulate plain.toml --battles 12 --seed 5 --swap --json --jobs 2 --lang fr")
    answer, results = json.loads(printed), fought(skirmish(seed=5, swap=True), 12)
    assert answer["wins"] == {side: results.wins(side).part for side in ("crew", "raiders")}
    assert sum(answer["wins"].values()) + answer["draws"] == answer["battles"] == 12
    assert answer["swap"]["arrangements"][1]["starts"] == {"crew": "raiders", "raiders": "crew"}


def test_simulate_tells_a_person_and_writes_a_spreadsheet(hexfire, tmp_path):
    text = hexfire("simulate odd.toml --battles 4 --swap --player CREW=Charge --csv out.csv")
    for part in (SCRIPT, "crew charging", "95% interval", "Wins by start", "going out", "Jams", "depend on the bots"):
        assert part in text
    assert len((tmp_path / "out.csv").read_text("utf-8").splitlines()) == 5


@pytest.mark.parametrize(("flag", "start"), [("", "battle,seed,"), ("--semicolons", "battle;seed;")])
def test_the_spreadsheet_has_commas_in_any_language_unless_asked(hexfire, tmp_path, flag, start):
    hexfire(f"simulate plain.toml --battles 2 --jobs 1 --no-plans --lang fr --csv out.csv {flag}")
    assert (tmp_path / "out.csv").read_text("utf-8-sig").startswith(start)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("simulate alone.toml", "two sides"),
        ("simulate faulty.toml", "A1"),
        ("simulate plain.toml --battles 0", "--battles"),
        ("simulate plain.toml --player crow=charge", "crew"),
        ("simulate plain.toml --player crew=clever", "charge"),
        ("simulate plain.toml --csv plain.toml", "replace"),
        ("simulate plain.toml --csv .", "folder"),
        ("report plain.toml faulty.toml -o out.html", "faulty.toml"),
        ("report plain.toml -o plain.toml", "replace"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(hexfire, words, cause):
    assert cause in hexfire(words, status=2)


def test_watch_opens_that_battle_at_its_start(hexfire, monkeypatch):
    screens = []
    monkeypatch.setattr("game.ui.app.App.run", lambda app: screens.append(app.screen))
    monkeypatch.setattr("pygame.display.quit", lambda: None)
    hexfire("simulate plain.toml --watch 3")
    session, battle = screens[0].play.session, fought(skirmish(), 3).battles[2]
    end = session.steps[-1].fight
    assert (session.position, end.round, end.result.winner) == (0, battle.rounds, battle.winner)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal and process groups")
def test_ctrl_c_prints_what_it_has_and_no_process_stays_or_loads_pygame(hexfire, tmp_path):
    (tmp_path / "fake").mkdir()
    (tmp_path / "fake" / "pygame.py").write_text("raise SystemExit('pygame was loaded')")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path / "fake"), *sys.path]), "TERM": "xterm"}
    terminal, theirs = os.openpty()
    words = [*HEXFIRE, "simulate", "plain.toml", "--battles", "900000", "--jobs", "2", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=theirs, env=environment, start_new_session=True) as run:
        os.close(theirs)
        shown = b""
        while not re.search(rb"[1-9][0-9]*/900000", shown):
            shown += os.read(terminal, 4096)
        os.killpg(run.pid, signal.SIGINT)
        answer = json.loads(run.stdout.read())  # ends only when every worker, which shares the pipe, has gone
    with suppress(OSError):
        while more := os.read(terminal, 4096):
            shown += more
    os.close(terminal)
    assert run.returncode == 130
    assert 0 < answer["battles"] < 900_000 and not answer["complete"]
    assert b"Stopped after" in shown and b"Traceback" not in shown


def test_a_report_is_one_page_on_which_a_name_stays_text(hexfire, tmp_path):
    assert "out.html" in hexfire("report odd.toml -o out.html --battles 6 --swap")
    page = Page(tmp_path / "out.html")
    assert "script" not in page.tags and page.text.count(SCRIPT) > 5
    assert all(address.startswith(("data:", "#")) for address in page.addresses)
    assert "url(" not in page.text and str(tmp_path) not in page.text
    assert len(list(page.pictures())) == 1 + ("A solid line" in page.text) + 2 * 4 + 10
    assert len({picture.tobytes() for picture in page.pictures()}) >= 1 + 4 + 10  # a side's trace may be empty
    assert all(part in page.text for part in ("How it was played", "First contact: crew", "of the party go out"))
    for part in ("Verdict", "warning", "Exposure", "Choke points", "Where they fell", "Wins by start", "assumed"):
        assert part in page.text
    assert "Rounds of walking: crew" in page.text and "is the hex most fired from" in page.text


def test_one_map_under_two_rulesets_is_compared_in_french(hexfire, tmp_path):
    (tmp_path / "calm.toml").write_text("[switches]\nknockdown_only_devastating = true\n")
    answer = json.loads(hexfire("report plain.toml --other-rules calm.toml -o out.html --battles 20 --lang fr --json"))
    before, after = (each["house_rules"]["knockdowns"]["total"] for each in answer["results"])
    assert before > after and 0 <= answer["difference"]["p"] <= 1
    text = Page(tmp_path / "out.html").text
    assert "De A à B" in text and "switches.knockdown_only_devastating" in text and "Verdict" in text


def test_maps_without_two_sides_get_a_page_without_battles(hexfire, tmp_path):
    assert "two sides" in hexfire("report alone.toml empty.toml -o out.html")
    text = Page(tmp_path / "out.html").text
    assert "No battles" in text and "Exposure" in text and "Removed: Ada, Bram." in text


def test_a_report_that_is_cancelled_writes_nothing(tmp_path):
    def cancel(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_report(tmp_path / "out.html", [Subject(skirmish(), None)], cancel)
    assert list(tmp_path.glob("*.html")) == []
