from collections import Counter
from functools import cache
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from game.lab.balance.balancer import edits_of
from game.lab.balance.edits import with_edits
from game.lab.balance.referee import PoolReferee
from game.lab.balance.site import Site
from game.lab.battles.trial import Trial
from game.model.board import Light
from game.rules.faults import faults
from game.rules.light import board_light
from game.words import say, set_language
from tests.builders import RULES, H, hazard, hexes, terrain
from tests.lab.balance.outpost import outpost
from tests.lab.trials import fought


@cache
def traces():
    return fought(Trial(outpost(), RULES, rehearse=False), 20).traces


def made(scenario, only=None):
    """Each edit, after those that it needs: the map, and its own change."""
    for edit in edits_of(Site(scenario, RULES, traces()), only):
        chain = [edit]
        while chain[0].after:
            chain.insert(0, chain[0].after)
        if edited := with_edits(scenario, chain):
            yield edited[0], edited[1][-1]


def kinds(only):
    return {change.words.key.removeprefix("balance.") for _, change in made(outpost(), only)}


def test_every_kind_of_edit_is_tried_within_its_scope():
    assert {"add_to_group", "remove_enemy", "move_nearer"} <= kinds("enemies")
    ground = {"add_cover", "move_cover", "remove_cover", "remove_wall", "light_dark", "lamp_off", "add_lamp"}
    assert {*ground, "door_open", "door_lock"} <= kinds("ground")
    assert all(edited.board == outpost().board for edited, _ in made(outpost(), "enemies"))
    assert all(edited.tokens == outpost().tokens for edited, _ in made(outpost(), "ground"))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_an_edit_changes_the_map_but_not_the_party_and_can_be_told(language):
    set_language(language)
    for edited, change in made(source := outpost()):
        assert edited != source
        assert edited.tokens[:2] == source.tokens[:2]
        assert {token.side for token in edited.tokens[2:]} == {"guards"}
        assert not faults(edited, RULES)
        assert change.hexes
        assert "{" not in say(change.words)


def test_an_added_enemy_joins_its_like():
    source = outpost()
    for edited, change in made(source, "enemies"):
        if change.kind == "added":
            new, like = edited.tokens[-1], source.tokens[-1]
            assert (new.group, new.orders, new.area) == (like.group, like.orders, like.area)
            assert new.at in like.area
            assert min(source.board.grid.distance(new.at, token.at) for token in source.tokens[2:]) <= 2
            assert len({token.name for token in edited.tokens}) == len(edited.tokens)


@pytest.mark.parametrize("pins", [("K5",), ("D4", "E3", "I4", "J4"), ("E1:L7",)])
def test_nothing_changes_on_a_pin(pins):
    source = outpost(pinned=hexes(*pins))

    def on_the_pins(scenario):
        board = scenario.board
        things = {thing for thing in (*scenario.tokens, *board.lamps) if thing.at in source.pinned}
        return things, {(patch.kind, cell) for patch in board.terrain for cell in patch.hexes & source.pinned}

    for edited, change in made(source):
        assert on_the_pins(edited) == on_the_pins(source)
        assert source.pinned.isdisjoint((*change.hexes, *change.origins))
        if "door" not in change.words.key:
            before, after = (board_light(each.board, RULES) for each in (source, edited))
            assert all(before[index] == after[index] for index in map(source.board.grid.index, source.pinned))


@pytest.mark.parametrize("kind", ["fire", "vacuum"])
def test_no_enemy_is_put_where_it_would_come_to_harm(kind):
    patch = hazard(kind, "H1:J7", "L1:L7")
    source = outpost(board=replace(outpost().board, hazards=(patch,)))
    changes = [change for _, change in made(source, "enemies")]
    assert any(change.kind == "added" for change in changes)
    assert all(patch.hexes.isdisjoint(change.hexes) for change in changes)


def test_cover_beside_hardly_any_of_the_fighting_is_remote():
    source = outpost(board=replace(outpost().board, terrain=(terrain("crate", "E3", "L7"),)))
    fired = Counter({source.board.grid.index(H("E4")): 99, source.board.grid.index(H("K7")): 1})
    edits = edits_of(Site(source, RULES, {("fired", "guards"): fired}), "ground")
    assert [say(edit.make(source)[1].words) for edit in edits if edit.remote] == ["remove the cover (crate) at L7"]


def test_a_version_may_not_lock_the_sides_apart():
    referee = PoolReferee(None, Trial(source := outpost(), RULES))
    referee.edits = edits_of(Site(source, RULES, traces()), "ground")
    locks = [place for place, edit in enumerate(referee.edits) if edit.make(source)[1].words.key.endswith("_lock")]
    assert len(locks) == 2
    assert referee.allows(frozenset(locks[:1]))
    assert not referee.allows(frozenset(locks))


def test_no_two_versions_are_screened_on_the_same_dice_nor_on_those_of_a_measure():
    asked = []
    pool = SimpleNamespace(plans=lambda trial: (), stream=lambda series: asked.extend(series[0].numbers) or ())
    referee = PoolReferee(pool, Trial(source := outpost(), RULES))
    referee.edits = edits_of(Site(source, RULES, {}), "enemies")
    referee.choose_plans(frozenset())
    referee.measure(frozenset(), 5)
    for version in filter(referee.allows, [frozenset(), frozenset({0}), frozenset(), frozenset({0})]):
        referee.screen(version, 5)
    assert len(set(asked)) == len(asked) == 25


def test_a_pile_of_cover_is_expected_to_count_for_less_in_a_crowd():
    few = outpost()
    more = [replace(few.tokens[0], id=20 + n, name=f"Hand {n}", at=H(f"{'BC'[n % 2]}{n // 2 + 1}")) for n in range(9)]
    doubts = [
        next(edit.doubt for edit in edits_of(Site(each, RULES, traces()), "ground") if edit.theme[0] == "cover")
        for each in (few, replace(few, tokens=(*few.tokens, *more)))
    ]
    assert doubts[1] == pytest.approx(doubts[0] / 2)


def test_no_lamp_is_added_to_a_map_that_is_bright_by_then():
    lamps = [edit for edit in edits_of(Site(outpost(), RULES, traces()), "ground") if edit.theme == ("light", True)]
    hung = [edit for edit in lamps if edit.make(outpost())[1].kind == "added"]
    bright = replace(outpost(), board=replace(outpost().board, light=Light.BRIGHT, zones=()))
    assert hung and not any(edit.make(bright) for edit in hung)
