import difflib
import random
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game.files.catalogue import bundled_maps
from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from game.files.formats.places import block_names
from game.files.text import fold, tidy
from game.grid.hexes import Grid, Hex
from game.model.board import Backdrop, Board, Label, Lamp, Light, Terrain, Wall, Zone
from game.model.dice import Amount
from game.model.picture import Picture
from game.model.scenario import Objective, Scenario
from game.model.token import GEAR_TRAITS, ICONS, WEAPON_TRAITS, Condition, Gear, Skill, Token, Weapon
from game.rules.board_edits import with_terrain
from tests.builders import RULES, H, board, hexes, renumbered, token, wall
from tests.files.samples import ADA, HEAD, MAP, complaint, image_bytes, text_of, written


def some(strategy, most=3, **more):
    return st.lists(strategy, max_size=most, **more).map(tuple)


def maybe(strategy):
    return st.none() | strategy


texts = st.text("aZ é漢🚀\"'\\#=[]{}<%.,“−\n\t\u00a0", max_size=12)
names = texts.map(tidy).filter(bool)
small, flags, lights = st.integers(0, 40), st.booleans(), st.sampled_from(Light)
cells = st.builds(Hex, st.integers(0, 27), st.integers(0, 3))
areas = st.frozensets(cells, max_size=30)
points = st.tuples(*[st.integers(-1_000_000, 1_000_000)] * 2)
sides = st.sampled_from(["crew", "équipe <b>"])
amounts = st.builds(Amount, small) | st.builds(Amount, st.integers(-9, 9), st.integers(1, 20), st.integers(1, 100))
pictures = st.builds(
    Picture,
    st.sampled_from([image_bytes(), image_bytes(colour="blue"), image_bytes("JPEG")]),
    st.sampled_from(["", "a.png", "../up.png", "/root/a.png", "C:\\art\\é b.png"]),
)
traits = st.frozensets(st.sampled_from(WEAPON_TRAITS))
weapons = st.builds(
    Weapon,
    names,
    amounts,
    st.integers(1, 9),
    traits,
    maybe(small),
    maybe(small),
    maybe(st.integers(1, 9)),
    small,
    small,
)
gear_traits = st.frozensets(st.sampled_from(GEAR_TRAITS))
gear = st.builds(Gear, names | st.just("thermal"), gear_traits, maybe(amounts), maybe(small), maybe(small), flags)


@st.composite
def tokens(draw):
    carried = draw(some(weapons))
    return Token(
        *draw(st.tuples(small, names, sides, cells, small, small, small, small, st.integers(40, 50))),
        *draw(st.tuples(small, maybe(small), st.sampled_from(["character", "vehicle"]), flags)),
        skills=draw(some(st.builds(Skill, names, small), unique_by=lambda skill: fold(skill.name))),
        weapons=carried,
        in_hand=draw(maybe(st.integers(0, max(0, len(carried) - 1)))),
        gear=draw(some(gear)),
        prone=draw(flags),
        hidden=draw(flags),
        marks=draw(st.frozensets(st.sampled_from(["arm", "leg"]))),
        conditions=draw(some(st.builds(Condition, names, small, maybe(small)))),
        spotted_by=draw(st.frozensets(sides)),
        icon=draw(st.sampled_from(["", *ICONS])),
        portrait=draw(maybe(pictures)),
    )


lines = st.lists(points, min_size=2, max_size=12).map(tuple)
walls = st.builds(Wall, small, st.sampled_from(["steel", "railing"]), lines)
doors = st.builds(Wall, st.integers(50, 53), st.just("door"), lines, flags, flags)
boards = st.builds(
    Board,
    st.builds(Grid, st.integers(28, 500), st.integers(4, 500), st.sampled_from(["pointy", "flat"])),
    lights,
    some(walls | doors, 5, unique_by=lambda each: each.id),
    st.frozensets(st.integers(50, 53)),
    some(st.builds(Terrain, st.sampled_from([kind.name for kind in RULES.terrain]), areas)),
    some(st.builds(Zone, small, lights, areas, texts.map(tidy))),
    some(st.builds(Lamp, small, cells, small, small, flags)),
    some(st.builds(Label, small, cells, texts, flags)),
    maybe(st.builds(Backdrop, pictures, st.just((-101, -7)), st.just((5, 999)))),
)
objectives = st.builds(Objective, st.sampled_from(["eliminate", "reach", "hold"]), sides, areas, st.integers(1, 9))
scenarios = st.builds(
    Scenario,
    texts.map(tidy),
    boards,
    some(tokens(), unique_by=lambda each: each.name),
    sides | st.just(""),
    texts,
    objectives | st.just(Objective()),
    maybe(st.integers(1, 99)),
)


@settings(max_examples=60)
@given(scenarios)
def test_any_map_saved_and_reloaded_is_equal_and_saves_again_to_the_same_bytes(tmp_path_factory, scenario):
    folder = tmp_path_factory.mktemp("outer")
    path = folder / "chosen" / "map.toml"
    write_map(path, scenario)
    first, files = text_of(path), sorted(folder.rglob("*"))
    assert read_map(path) == renumbered(scenario)
    assert tomllib.loads(first)["format"] == 1
    write_map(path, read_map(path))
    assert (text_of(path), sorted(folder.rglob("*"))) == (first, files)
    assert list(folder.iterdir()) == [path.parent]


def test_a_tidy_map_is_saved_exactly_as_it_was(tmp_path):
    path = written(tmp_path, text_of(MAP))
    write_map(path, read_map(path))
    assert text_of(path) == text_of(MAP)


@pytest.mark.parametrize("source", bundled_maps(), ids=lambda path: path.stem)
def test_a_bundled_map_saved_elsewhere_needs_no_library_and_keeps_its_comments(tmp_path, monkeypatch, source):
    path = tmp_path / "copy.toml"
    write_map(path, read_map(source), comments_from=source)
    monkeypatch.setattr("game.files.formats.maps.full_cast", None)
    assert read_map(path) == read_map(source)
    assert all(line in text_of(path) for line in text_of(source).splitlines() if line.startswith("#"))


def test_moving_one_token_changes_one_line(tmp_path):
    path, scenario = written(tmp_path, text_of(MAP)), read_map(MAP)
    write_map(path, replace(scenario, tokens=(replace(scenario.tokens[0], at=H("A1")), *scenario.tokens[1:])))
    changes = difflib.ndiff(text_of(MAP).splitlines(), text_of(path).splitlines())
    assert [line for line in changes if line[0] in "+-"] == ['- at = "B3"', '+ at = "A1"']


def edited_walls(tmp_path, change):
    path, scenario = written(tmp_path, text_of(MAP)), read_map(MAP)
    write_map(path, replace(scenario, board=replace(scenario.board, walls=change(scenario.board.walls))))
    return text_of(path)


def test_a_comment_follows_its_entry_when_another_comes_before_it(tmp_path):
    text = edited_walls(tmp_path, lambda walls: (wall("steel", (0, 1), (2, 1)), *walls))
    assert '# The bulkhead.\n[[walls]]\nkind = "steel"\npoints = [[8.5, -2], [8.5, 4.5]]  # north half\n' in text


def test_a_comment_stays_with_an_entry_that_was_moved(tmp_path):
    text = edited_walls(tmp_path, lambda walls: (wall("steel", (0, 1), (2, 1)), *walls[1:]))
    assert '# The bulkhead.\n[[walls]]\nkind = "steel"\npoints = [[0, 1], [2, 1]]  # north half\n' in text


def test_the_comments_of_a_deleted_entry_stay_where_it_stood(tmp_path):
    assert '# The bulkhead.\n# north half\n\n[[walls]]\nkind = "door"' in edited_walls(
        tmp_path, lambda walls: walls[1:]
    )


def test_no_comment_is_lost_or_doubled_wherever_it_stands(tmp_path):
    nested = '[[tokens.weapons]]\nname = "a"\ndamage = 1\nrange = 2\nfired = 0\n[tokens.skills]\nA = 1\n'
    inline = 'walls = [\n{ kind = "steel", points = [[0, 1], [2, 1]] },\n]\nzones = []\nobjective.kind = "eliminate"\n'
    lines = (HEAD + inline + ADA + "Prone = false\n" + nested).splitlines()
    path = written(tmp_path, "".join(f"# above {n}.\n{line} # beside {n}.\n" for n, line in enumerate(lines)) + "# end")
    scenario = read_map(path)
    for version in (scenario, scenario, Scenario("Empty", board())):
        write_map(path, version)
        comments = ["# end", *(f"# {where} {n}." for n in range(len(lines)) for where in ("above", "beside"))]
        assert [text_of(path).count(comment) for comment in comments] == [1] * len(comments)


def test_a_picture_never_replaces_another_file_of_its_name(tmp_path):
    (tmp_path / "face.png").write_bytes(b"precious")
    scenario = Scenario("A", board(), (token("Ada", "crew", "A1", portrait=Picture(image_bytes(), "face.png")),))
    write_map(tmp_path / "a.toml", scenario)
    assert (tmp_path / "face.png").read_bytes() == b"precious"
    assert read_map(tmp_path / "a.toml") == renumbered(scenario)


def test_a_map_that_would_not_open_again_is_not_written(tmp_path):
    twin = token("Ada", "crew", "A1", portrait=Picture(image_bytes()))
    assert "already taken" in complaint(write_map, tmp_path / "a.toml", Scenario("A", board(), (twin, twin)))
    assert not list(tmp_path.iterdir())


def test_a_write_that_fails_leaves_the_former_file_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "a.toml"
    path.write_text(HEAD)
    monkeypatch.setattr("os.fsync", full)
    assert "the disk is full" in complaint(write_map, path, Scenario("A", board()))
    assert (text_of(path), list(tmp_path.iterdir())) == (HEAD, [path])


def test_blocks_make_up_exactly_their_hexes():
    assert block_names(hexes("C3:F6", "A1")) == ["A1", "C3:F6"]
    rng = random.Random(1)
    for _ in range(50):
        chosen = frozenset(rng.sample(list(Grid(6, 6).hexes()), rng.randrange(37)))
        assert hexes(*block_names(chosen)) == chosen


def test_a_comment_in_a_list_stays_with_its_item_and_moves_above_the_list_once_that_is_gone(tmp_path):
    crates = '[[terrain]]\nkind = "crate"\nhexes = [\n  "A1", # fuel\n  "C1",  # rations\n]\n'
    weapons = 'weapons = [\n  # stolen\n  { name = "rifle", damage = 4, range = 9 },\n]\n'
    path = written(tmp_path, HEAD + crates + ADA + weapons)
    scenario = read_map(path)
    scenario = replace(scenario, board=with_terrain(scenario.board, frozenset({Hex(0, 0)}), None))
    write_map(path, scenario)
    text = path.read_text()
    assert '# fuel\nhexes = [\n    "C1",  # rations\n]' in text and '    # stolen\n    { name = "rifle"' in text
    write_map(path, read_map(path))
    assert path.read_text() == text
