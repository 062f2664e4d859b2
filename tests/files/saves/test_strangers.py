"""A save that was mangled, or forged with right checksums, is refused or else can be played."""

import json
import random
import sqlite3
from contextlib import closing

import pytest
import zstandard
from msgspec.structs import replace

from game.files.exporters.log import log_text
from game.files.saves.store import load_save, write_save
from game.grid.hexes import Grid, Hex
from game.knowledge.side_view import side_view
from game.knowledge.view import gm_view
from game.model.dice import Amount
from game.model.event import Event
from game.model.fight import Initiative, Turn
from game.model.message import HexfireError, msg
from game.session.history import Session, Step
from game.session.seat import Seat
from game.words import say
from tests.builders import RULES, wall, weapon
from tests.files.samples import complaint
from tests.files.saves.playing import evening, opening, play, state
from tests.playing import random_command

ODDITIES = [
    0,
    1,
    2,
    7,
    -1,
    99,
    400,
    2**30,
    2**70,
    0.5,
    None,
    True,
    "",
    "x",
    "door",
    "AAAA",
    "////",
    [],
    {},
    [0, 0],
    [99, 99],
]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    path, session = tmp_path_factory.mktemp("saves") / "whole", evening(14, seed=2)
    play(session, 4)  # however much of the evening was undone
    write_save(path, session)
    return path.read_bytes(), state(session)


def test_a_save_with_bytes_changed_is_refused_or_else_the_same(tmp_path, whole, long):
    refused = 0
    for seed in range(10_000 if long else 150):
        rng, data = random.Random(seed), bytearray(whole[0])
        for _ in range(rng.choice([1, 3, 30])):
            page = 4096 * rng.randrange(len(data) // 4096)
            data[page + rng.randrange(rng.choice([120, 4096]))] = rng.randrange(256)
        (tmp_path / "save").write_bytes(data)
        try:
            assert state(load_save(tmp_path / "save")) == whole[1], seed
        except HexfireError as error:
            refused += bool(say(error.message))
    assert refused > 20


def altered(rng, value):
    if not (isinstance(value, list | dict) and value) or rng.random() < 0.05:
        return value + rng.choice([-1, 1]) if type(value) is int and rng.random() < 0.4 else rng.choice(ODDITIES)
    key = rng.choice(list(value)) if isinstance(value, dict) else rng.randrange(len(value))
    if rng.random() < 0.1:
        del value[key]
    else:
        value[key] = altered(rng, value[key])
    return value


def forge(rng, path):
    with closing(sqlite3.connect(path)) as database, database:
        table = rng.choice(["parts"] * 8 + ["steps", "steps", "lines"])
        row, data = rng.choice(database.execute(f"SELECT id, data FROM {table}").fetchall())
        text = json.dumps(altered(rng, json.loads(zstandard.decompress(data))))
        packed = zstandard.ZstdCompressor(write_checksum=True).compress(text.encode())
        database.execute(f"UPDATE {table} SET data = ? WHERE id = ?", (packed, row))


@pytest.mark.filterwarnings("ignore::game.words.MissingWordsWarning")
def test_a_forged_save_is_refused_or_else_plays(tmp_path, whole, long):
    played = 0
    for seed in range(10_000 if long else 150):
        rng, path = random.Random(seed), tmp_path / "save"
        path.write_bytes(whole[0])
        forge(rng, path)
        try:
            session = load_save(path)
        except HexfireError as error:
            assert say(error.message)
            continue
        played += 1
        log_text(Seat(session))
        changed = (n for n, (step, true) in enumerate(zip(session.steps, whole[1][0], strict=False)) if step != true)
        session.go_to(next(changed, 0))
        for _ in range(4):
            assert gm_view(session.fight).light and side_view(session.fight).light
            session.submit(random_command(rng, session.fight))
    assert played > 20


def with_board(**changes):
    return replace(opening(), board=replace(opening().board, **changes))


def with_token(**changes):
    return replace(opening(), tokens=(replace(opening().tokens[0], **changes),))


@pytest.mark.parametrize(
    ("forged", "part"),
    [
        (lambda: with_board(grid=Grid(100_000, 100_000)), "Grid"),
        (lambda: with_board(walls=(wall("lava", (0, 0), (1, 1)),)), "walls"),
        (lambda: with_board(walls=(wall("steel", (0, 0), (1, 1)), wall("steel", (0, 0), (1, -10_001)))), "Wall"),
        (lambda: with_board(walls=(wall("steel", (0, 0), (1, 1)), wall("steel", (0, 0)))), "Wall"),
        (lambda: with_token(at=Hex(50, 0)), "tokens"),
        (lambda: with_token(in_hand=9), "tokens"),
        (lambda: with_token(weapons=(replace(weapon(), damage=Amount(0, 10**6, 6)),), in_hand=0), "Amount"),
        (lambda: with_token(weapons=(weapon(knockback=10**9),), in_hand=0), "Weapon"),
        (lambda: replace(opening(), turn=Turn(77), phase="fighting"), "turn"),
        (lambda: replace(opening(), turn=Turn(1), phase="fighting", order=(Initiative(1, 5),), waiting=(1,)), "turn"),
        (lambda: replace(opening(), rules=replace(RULES, movement=replace(RULES.movement, step_cost=-1))), "Ruleset"),
    ],
)
def test_a_save_past_a_limit_or_at_odds_with_itself_is_refused(tmp_path, forged, part):
    write_save(tmp_path / "save", Session.of(forged()))
    assert f"“{part}”" in complaint(load_save, tmp_path / "save")


def test_a_message_nested_too_deep_to_say_is_refused(tmp_path):
    message = msg("roll.text", text="")
    for _ in range(100):
        message = msg("roll.text", text=message)
    write_save(tmp_path / "save", Session([Step(opening(), events=(Event("note", message),))]))
    assert "nesting" in complaint(load_save, tmp_path / "save")


def test_a_part_that_would_unpack_too_large_is_not_unpacked(tmp_path, whole):
    (tmp_path / "save").write_bytes(whole[0])
    with closing(sqlite3.connect(tmp_path / "save")) as database, database:
        bomb = zstandard.ZstdCompressor(write_checksum=True).compress(b" " * 20_000_000)
        database.execute("UPDATE parts SET data = ?", (bomb,))
    assert "limit of 16 MB" in complaint(load_save, tmp_path / "save")


@pytest.mark.parametrize(
    ("limit", "most", "cause"), [("UNPACKED_BYTES", 5000, "MB"), ("SAVED_ACTIONS", 3, "3 actions")]
)
def test_a_save_too_long_is_refused_before_any_step_is_read(tmp_path, whole, monkeypatch, limit, most, cause):
    (tmp_path / "save").write_bytes(whole[0])
    monkeypatch.setattr(f"game.model.limits.{limit}", most)
    monkeypatch.setattr("game.files.saves.reader.SaveReader.ancestry", None)
    assert cause in complaint(load_save, tmp_path / "save")
