"""A campaign in its save, whose earlier stays are read only when needed."""

import json
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from game.cli.main import main
from game.files.folders import saves_folder
from game.files.saves.autosave import Autosaver
from game.files.saves.errors import DamagedSave
from game.files.saves.listing import backup_of, campaigns_among, list_saves
from game.files.saves.reader import SaveReader
from game.files.saves.store import load_save, write_save
from game.lab.party import read_party
from game.model.campaign import Site, Stock
from game.session.campaign import Record
from game.session.seat import Seat
from game.words import say
from tests.builders import RULES
from tests.files.samples import FROZEN
from tests.files.saves.playing import change, evening, state
from tests.session.test_campaign import ADA, BO, LURKER, a_map, begun, go


def split_party():
    session = begun(ADA, BO, LURKER)
    Seat(session).direct(Record("Salvage", (Stock("air", 3),), "40 XP"))
    go(session, a_map("Hold"), "Ada")
    return session


def autosaved(session):
    saver = Autosaver(session)
    saver.close()
    return saver.path


def test_opening_reads_only_the_stay_in_play_and_the_rest_when_asked(tmp_path, monkeypatch):
    session, read, step = evening(100, journeys=True), [], SaveReader.step
    write_save(tmp_path / "save", session)
    monkeypatch.setattr(SaveReader, "step", lambda *arguments: read.append(arguments[2]) or step(*arguments))
    found = load_save(tmp_path / "save")
    assert Seat(found).overview() == Seat(session).overview()
    assert read == list(range(session.campaign.arrived, len(session.steps))) and read[0] > 0
    (tmp_path / "save").unlink()
    assert state(found) == state(session)


def test_a_campaign_resumed_again_and_again_plays_on_in_its_one_file():
    twin = evening(30, journeys=True)
    path = autosaved(twin)
    for seed in range(6):
        session = load_save(path)
        saver = Autosaver(session)
        for each in (session, twin):
            rng = Random(seed)
            each.go_to(each.position // 2 if seed == 3 else each.position)
            for _ in range(15):
                change(rng, each, journeys=True)
        saver.close()
        assert (saver.path, saver.failure) == (path, None) and state(load_save(path)) == state(twin)
    assert [state(load_save(path, save.line)) for save in list_saves() if save.set_aside]


def test_damage_to_an_earlier_stay_is_named_when_met_and_spares_the_backup():
    path = autosaved(split_party())
    backup_of(path).parent.mkdir(exist_ok=True)
    good = shutil.copyfile(path, backup_of(path)).read_bytes()
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE steps SET data = x'00' WHERE id = 2")
    session = load_save(path)
    saver, seat = Autosaver(session), Seat(session)
    with pytest.raises(DamagedSave) as raised:
        seat.undo()
    assert (raised.value.fallback, session.position) == (backup_of(path), 2)
    assert "damaged" in say(seat.events_at(1)[0].message)
    seat.direct(Record("Salvage", (), "on we go"))
    saver.close()
    assert backup_of(path).read_bytes() == good


@pytest.mark.parametrize(
    "fault",
    [
        {"here": 2},
        {"arrived": 3},
        {"sites": (Site("Dock", "crew"), Site("Hold", "crew"))},
        {"sites": (Site("Dock", "crew", 2), Site("Hold", "crew"))},
        {"sites": (Site("Dock", "crew", 1, (BO, BO)), Site("Hold", "crew"))},
        {"stores": (Stock("air", -1),)},
    ],
)
def test_a_campaign_that_contradicts_itself_is_refused(fault, tmp_path):
    session = split_party()
    session.steps[-1] = replace(session.steps[-1], campaign=replace(session.campaign, **fault))
    write_save(tmp_path / "save", session)
    with pytest.raises(DamagedSave):
        load_save(tmp_path / "save")


def test_each_campaign_is_listed_once_whatever_its_saves():
    session = split_party()
    saves_folder().mkdir(parents=True)
    write_save(saves_folder() / "named.hexfire", session)
    autosaved(session)
    autosaved(evening(3))
    listed = {save.name: (save.maps, save.place) for save in campaigns_among(list_saves())}
    assert (len(list_saves()), len(campaigns_among(list_saves())), listed["Salvage"]) == (3, 2, (2, "Hold"))


def test_a_save_of_the_first_format_is_a_campaign_of_one_map_that_can_travel(tmp_path):
    session = load_save(FROZEN / "save-1.hexfire")
    overview = Seat(session).overview()
    assert ([each.name for each in overview.maps], overview.name) == ([session.fight.name], session.fight.name)
    go(session, a_map("Hold"), overview.maps[0].party[0].name)
    write_save(tmp_path / "save", session)
    assert state(load_save(tmp_path / "save")) == state(session)


def test_a_test_takes_the_party_from_every_map_with_its_wounds():
    party = read_party(autosaved(split_party()), RULES)
    assert [(each.id, each.name, each.force_vitale) for each in party] == [(1, "Ada", 5), (2, "Bo", 2)]


@pytest.mark.parametrize("view", ["gm", "table"])
def test_show_tells_the_campaign(view, capsys):
    path = str(autosaved(split_party()))
    assert main(["show", path, "--view", view, "--json"]) == 0
    campaign = json.loads(capsys.readouterr().out)["campaign"]
    maps = [(each["name"], each["here"], list(each["party"])) for each in campaign["maps"]]
    assert maps == [("Dock", False, ["Bo"]), ("Hold", True, ["Ada"])]
    assert campaign["maps"][0]["party"]["Bo"]["force_vitale"] == 2
    assert (campaign["name"], campaign["stores"]) == ("Salvage", [{"name": "air", "quantity": 3}])
    assert campaign["journal"] == [{"date": None, "entries": ["Ada travels to “Hold”."]}]
    assert main(["show", path, "--view", view]) == 0
    assert "Elsewhere: Dock · Bo 2/10 FV" in capsys.readouterr().out
