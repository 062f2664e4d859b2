import json
from io import BytesIO
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from game.cli.balance import _FirstNews
from game.cli.main import main
from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from game.lab.balance.balancer import Balancer, BalanceResult, Proposal
from game.lab.balance.edits import MadeEdit
from game.lab.balance.wish import wish_for_wins
from game.lab.battles.chance import Share
from game.model.board import Backdrop
from game.model.message import msg
from game.model.picture import Picture
from game.model.props import Handout
from game.model.scenario import Objective
from tests.builders import hexes
from tests.lab.balance.outpost import hurry, outpost


def small_png():
    pygame.image.save(pygame.Surface((4, 4)), file := BytesIO(), "deck.png")
    return file.getvalue()


PNG = small_png()
HANDOUTS = (Handout("Orders", "Hold the post.", Picture(PNG, "deck.png")),)


@pytest.fixture
def hexfire(capsys, monkeypatch, tmp_path):
    """Runs a command beside `post.toml`, and gives what it printed: on standard error if it was to fail."""
    monkeypatch.chdir(tmp_path)
    hurry(monkeypatch)
    board = replace(outpost().board, backdrop=Backdrop(Picture(PNG, "deck.png"), (0, 0), (900, 900)))
    write_map(tmp_path / "post.toml", outpost(board=board, pinned=hexes("K3"), handouts=HANDOUTS))

    def run(words, status=0):
        assert main(words.split()) == status
        out, err = capsys.readouterr()
        return err if status else out

    return run


def test_proposals_open_whole_and_simulate_gives_their_figures_for_any_jobs(hexfire):
    words, source = "balance post.toml --wins 95 --seed 3 -o out --json", Path("post.toml").read_bytes()
    one, two = (json.loads(hexfire(f"{words} --jobs {jobs}")) for jobs in (1, 2))
    files = [proposal.pop("file") for answer in (one, two) for proposal in answer["proposals"]]
    assert one == two
    assert files == [str(Path(f"out/post-{number}.toml")) for number in range(1, 2 * len(one["proposals"]) + 1)]
    assert one["proposals"][0]["edits"]
    for file, said in (("post.toml", one), (files[0], one["proposals"][0])):
        assert json.loads(hexfire(f"simulate {file} --battles 20 --seed 3 --json"))["wins"]["crew"] / 20 == said["wins"]
    written = read_map(Path(files[0]))
    assert (written.board.backdrop.picture.data, written.pinned, written.handouts) == (PNG, hexes("K3"), HANDOUTS)
    assert Path("post.toml").read_bytes() == source
    hexfire(f"check {files[0]}")


def test_an_own_party_fights_but_the_drawn_one_is_written(hexfire):
    answer = json.loads(hexfire("balance post.toml --wins 50 --party Marine,Sergeant,Gunner -o out --json --jobs 1"))
    first = answer["proposals"][0]
    assert read_map(Path(first["file"])).tokens[:2] == outpost().tokens[:2]
    again = json.loads(hexfire(f"simulate {first['file']} --party Marine,Sergeant,Gunner --battles 20 --json"))
    assert again["wins"]["crew"] / 20 == first["wins"]


def test_a_wish_out_of_reach_is_said_to_be(hexfire):
    write_map(Path("fixed.toml"), outpost(pinned=hexes("A1:L7")))
    assert "No small edits were found" in hexfire("balance fixed.toml --wins 100 -o out --jobs 1")
    assert not list(Path("out").iterdir())


def test_a_version_that_falls_short_is_not_announced_as_a_find(capsys):
    def news(wins):
        change = MadeEdit("removed", msg("balance.lamp_off", hex="I4"), ())
        candidate = Proposal(outpost(), (change,), Share(wins, 100), measured=False)
        _FirstNews()(BalanceResult(wish_for_wins(0.9), candidate=candidate))
        return capsys.readouterr().err

    assert news(44) == ""
    assert news(88).startswith("Found: Switch off the lamp at I4.")


def test_an_interruption_still_answers(hexfire, monkeypatch, capsys):
    run = Balancer.run
    monkeypatch.setattr(Balancer, "run", lambda self, progress, on_news: run(self, progress, lambda _: self.cancel()))
    assert main(["balance", "post.toml", "--wins", "100", "-o", "out", "--jobs", "1", "--json"]) == 130
    out, err = capsys.readouterr()
    assert (json.loads(out)["reached"], err.strip()) == (False, "Stopped before the search was over.")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("post.toml", "-o"),
        ("post.toml -o out --wins 101", "from 0 to 100"),
        ("post.toml -o out --wins nan", "from 0 to 100"),
        ("post.toml -o out --wins 0.85", "write 85"),
        ("post.toml -o out --only walls", "enemies"),
        ("post.toml -o post.toml", "post.toml"),
        ("faulty.toml -o out", "errors first"),
    ],
)
def test_bad_input_is_refused_with_its_cause(hexfire, words, cause):
    write_map(Path("faulty.toml"), outpost(objective=Objective("reach", "crew", hexes("E3"))))
    assert cause in hexfire(f"balance {words}", status=2)
