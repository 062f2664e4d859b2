"""Handouts in maps and in saves, and who is given them."""

import json

import pytest
from msgspec.structs import replace

from game.cli.main import main
from game.editing.transform import reoriented, resized
from game.engine.start import new_fight, with_party
from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from game.files.formats.references import any_picture
from game.files.formats.warnings import map_warnings, withheld_pictures
from game.files.saves.autosave import Autosaver
from game.files.saves.copies import find_copies
from game.files.saves.store import load_save, write_save
from game.knowledge.briefing import briefing_of
from game.model import limits
from game.model.props import NO_PROPS, Drawing, Handout, Props
from game.session.history import Session
from game.session.seat import PlayersSeat, Seat
from tests.builders import RULES
from tests.files.samples import ADA, HEAD, complaint, image_bytes, text_of, written
from tests.playing import under_way

START = f"{HEAD}players = 'crew'\n{ADA}"
HANDOUTS = '''
# After the airlock.
[[handouts]]
name = "Traitor"
picture = "traitor.png"  # the blurred one

[[handouts]]
text = """
Day 12.
"Nobody" answers \\\\ # at all.
"""
'''
STROKE = Drawing("line", ((0, 0), (300, 200)))


@pytest.fixture
def path(tmp_path):
    written(tmp_path, image_bytes(), "traitor.png")
    return written(tmp_path, START + HANDOUTS)


@pytest.fixture
def session(path):
    return Session.of(new_fight(read_map(path), RULES))


def test_saving_elsewhere_keeps_handouts_their_pictures_and_their_comments(path, tmp_path):
    scenario = read_map(path)
    traitor, log = scenario.handouts
    assert (traitor.name, traitor.picture.data) == ("Traitor", image_bytes())
    assert log == Handout(text='Day 12.\n"Nobody" answers \\ # at all.')
    (tmp_path / "other").mkdir()
    write_map(copy := tmp_path / "other" / "copy.toml", replace(scenario, handouts=(log, traitor)), comments_from=path)
    assert read_map(copy).handouts == (log, traitor)
    kept = '# After the airlock.\n[[handouts]]\nname = "Traitor"\npicture = "traitor.png"  # the blurred one'
    assert kept in text_of(copy)


def test_they_outlast_a_change_of_size_and_the_partys_arrival(path, session):
    scenario = read_map(path)
    changed = reoriented(resized(scenario, 20, 20, "middle"), "flat")
    assert new_fight(with_party(changed, RULES, session.fight, "crew"), RULES).handouts == scenario.handouts


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("[[handouts]]\nname = 'Empty'\ntext = ' '", "needs a text or a picture"),
        ("[[handouts]]\ntxet = 'a'", "txet"),
        (f"[[handouts]]\ntext = '{'a' * (limits.HANDOUT_LENGTH + 1)}'", "limit of 2"),
        ("[[handouts]]\ntext = 'a'\n" * (limits.HANDOUTS + 1), "100"),
    ],
    ids=["empty", "misspelt", "long", "many"],
)
def test_a_bad_handout_is_refused_with_its_cause(tmp_path, entry, cause):
    assert cause in complaint(read_map, written(tmp_path, START + entry))


def test_a_missing_picture_is_warned_of_and_its_name_kept(path):
    (path.parent / "traitor.png").unlink()
    scenario = read_map(path)
    assert [warning.kind for warning in map_warnings(scenario)] == ["missing-picture"]
    write_map(path, scenario)
    assert 'picture = "traitor.png"' in text_of(path)


def test_a_picture_outside_the_folder_is_read_only_with_consent(path):
    (inner := path.parent / "inner").mkdir()
    moved = written(inner, text_of(path).replace("traitor.png", "../traitor.png"))
    scenario = read_map(moved)
    assert scenario.handouts[0].picture.absent and len(withheld_pictures(scenario)) == 1
    assert read_map(moved, RULES, any_picture).handouts[0].picture.data == image_bytes()


def test_a_save_holds_them_with_their_pictures_and_what_is_shown_and_drawn(path, session):
    handouts = session.fight.handouts
    session.set_props(Props((*handouts, Handout(text="New")), handouts[0], "left", (STROKE,)))
    write_save(save := path.with_suffix(".hexfire"), session)
    (path.parent / "traitor.png").unlink()
    again = load_save(save)
    assert (again.fight.handouts, again.props) == (handouts, session.props)
    assert again.props.shown.picture.data == image_bytes()


@pytest.mark.parametrize(
    "props",
    [
        Props(drawings=(Drawing("arrow", ()),)),
        Props(drawings=(Drawing("line", ((0, 10**7),)),)),
        Props(drawings=(STROKE,) * (limits.DRAWINGS + 1)),
        Props((Handout(text="a"),) * (limits.HANDOUTS + 1)),
        Props(shown=Handout(text="a" * (limits.HANDOUT_LENGTH + 1))),
    ],
)
def test_what_is_past_a_limit_gets_into_no_game_and_out_of_no_save(tmp_path, session, props):
    assert Seat(session).set_props(props) and session.props == NO_PROPS
    session.set_props(props)
    write_save(save := tmp_path / "odd.hexfire", session)
    assert "odd.hexfire" in complaint(load_save, save)


def test_an_autosave_with_only_a_drawing_is_no_copy_of_a_new_game(session):
    drawn = Autosaver(session)
    session.set_props(Props(drawings=(STROKE,)))
    drawn.close()
    Autosaver(Session.of(session.fight)).close()
    assert load_save(drawn.path).props == session.props
    assert drawn.path not in [copy.path for copy in find_copies()]


def test_the_players_and_the_bots_are_given_only_what_is_shown_and_never_its_name(session):
    players, handouts = PlayersSeat(session), session.fight.handouts
    session.set_props(Props(handouts, facing="top"))
    assert (players.handouts, players.view.fight.handouts, players.props) == ((), (), NO_PROPS)
    assert "Traitor" not in repr(briefing_of(under_way(session.fight)))
    session.set_props(Props(handouts, handouts[0]))
    assert players.props.shown.picture.data == image_bytes() and "traitor" not in repr(players.props).lower()
    assert players.set_props(NO_PROPS) and session.props.shown
    assert list(players.log_backwards()) == []


def test_the_tables_commands_tell_nothing_of_them(path, session, capsys):
    def output(source, *more):
        picture = path.with_suffix(".png")
        assert main(["render", str(source), "--view", "table", "--size", "200x120", "-o", str(picture)]) == 0
        capsys.readouterr()
        assert main(["show", str(source), *more]) == 0
        return capsys.readouterr().out, picture.read_bytes()

    bare = written(path.parent, START, "bare.toml")
    for more in (["--view", "table"], ["--view", "table", "--json"]):
        assert output(path, *more) == output(bare, *more)
    assert json.loads(output(path, "--json")[0])["handouts"][0] == {"name": "Traitor", "text": "", "picture": True}
    session.set_props(Props(shown=session.fight.handouts[0]))
    write_save(save := path.with_suffix(".hexfire"), session)
    assert output(save, "--view", "table")[0].endswith("Shown to the players: a picture\n")
