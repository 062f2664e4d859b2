"""The ruleset's table of actions, with its free actions."""

import pytest
from msgspec.structs import replace

from game.engine import commands as c
from game.files.formats.rulesets import read_rules, write_rules
from game.model.message import HexfireError
from game.model.ruleset import MAY_BE_FREE, WithMove
from game.words import has_words, say
from tests.builders import RULES, H, board, fight, token, weapon
from tests.playing import GRENADE, after, choose, under_way, why


def costing(**table):
    return replace(RULES, with_move=replace(RULES.with_move, **table))


def grenadier(rules, weapons=None):
    ada = token("Ada", "crew", "B3", weapons=weapons or (weapon(), GRENADE))
    return under_way(fight(board(), ada, token("Drone", "aliens", "H3", 99), rules=rules))


def test_a_free_draw_leaves_the_move_and_the_throw():
    state = after(grenadier(costing(draw="free")), c.Move(H("C3"), actor=1), c.Draw(1, actor=1))
    assert why(state, c.Move(H("D3"), actor=1)) is why(state, c.Attack(at=H("H3"), actor=1)) is None


def test_a_second_free_action_takes_the_action_and_the_next_turn_has_its_own():
    state = after(grenadier(costing(draw="free", lie_down="free")), c.Draw(1, actor=1), c.LieDown(actor=1))
    assert why(state, c.Attack(at=H("H3"), actor=1)) == why(state, c.Draw(0, actor=1)) == "acted"
    state = after(state, c.EndTurn(actor=1), c.EndTurn(actor=2), c.Draw(0, actor=1))
    assert why(state, c.Attack(2, actor=1)) is None


def test_a_free_action_may_follow_the_action():
    assert why(after(grenadier(costing(lie_down="free")), c.Attack(2, actor=1)), c.LieDown(actor=1)) is None


def test_a_bot_reloads_for_free_and_fires_in_the_same_turn():
    state, played = grenadier(costing(**dict.fromkeys(MAY_BE_FREE, "free")), (weapon(magazine=1, fired=1),)), []
    while state.active.id == 1:
        played.append(choose(state))
        state = after(state, played[-1])
    assert [type(each) for each in played if isinstance(each, c.Reload | c.Attack)][:2] == [c.Reload, c.Attack]


@pytest.mark.parametrize("typed", ['"free"', '"Free"', '" gratuit "'])
def test_a_ruleset_file_holds_a_free_action(tmp_path, typed):
    (path := tmp_path / "rules.toml").write_text(f"[with_move]\ndraw = {typed}\nreload = true\n")
    write_rules(tmp_path / "copy.toml", read_rules(path))
    assert read_rules(tmp_path / "copy.toml") == costing(draw="free", reload=True)


@pytest.mark.parametrize(("line", "cause"), [('shot = "free"', "true"), ('draw = "quick"', '"free"')])
def test_a_cost_that_an_action_cannot_have_is_refused(tmp_path, line, cause):
    (path := tmp_path / "rules.toml").write_text(f"[with_move]\n{line}\n")
    with pytest.raises(HexfireError) as error:
        read_rules(path)
    assert cause in say(error.value.message)


def test_every_action_has_a_row_in_the_settings():
    assert [name for name in WithMove.__struct_fields__ if not has_words(f"with_move.{name}")] == []
