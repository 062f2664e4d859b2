"""Worked examples of attacks on things. The bulkhead of `rooms` has its door between E4 and F4."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from game.engine import commands as c
from game.engine.attack import Preview, attack_on, preview
from game.engine.resolve import resolve
from game.files.saves.store import load_save
from game.knowledge.side_view import side_view
from game.model.board import Light
from game.model.dice import Amount
from game.model.fight import Dropped
from game.model.ruleset import full_force_vitale
from game.rules.light import light_at
from game.rules.things import props_by
from game.space.layout import layout_of
from game.words import say
from tests.builders import RULES, H, board, fight, lamp, terrain, token, wall, weapon
from tests.files.samples import FROZEN
from tests.improvising import attacks_on_things
from tests.playing import CLAWS, GRENADE, after, random_fight, rolled, under_way, why
from tests.rooms import DOOR, rooms

PANE = wall("window", (8.5, -1.5), (8.5, 19.5))  # seven hexes long, east of E1, D2, E3...


def at(state, cell, sort, actor=1):
    prop = next(prop for prop in props_by(state, H(cell)) if prop.thing.sort == sort)
    return attack_on(prop, state.token(actor))


def ada(cell="B4", **more):
    return token("Ada", "crew", cell, **more)


def locked():
    deck = rooms()
    return replace(deck, walls=tuple(replace(each, locked=each.id == DOOR) for each in deck.walls))


def layout(state):
    return layout_of(state.board, state.rules)


def test_a_lamp_is_aimed_at_for_minus_four_and_its_light_goes_with_it():
    state = fight(board(12, 7, lamp("F4"), light="dark"), ada(tir=6))
    shot = at(state, "F4", "lamp")
    foreseen = preview(state, shot)
    assert say(foreseen.plan.roll.sum) == "Tir 6 − 4 aimed shot (object) = 2"
    assert (foreseen.odds["hit"], foreseen.odds["jam"]) == (Fraction(1, 3), Fraction(1, 36))
    assert rolled(state, shot, 3).fight.board == state.board
    dark = rolled(state, shot, 2).fight
    assert light_at(dark, H("F4")) == Light.DARK and why(dark, shot) == "things.not_there"
    assert after(dark, c.Mend("lamp", shot.thing.point)).board == state.board


def test_a_shot_at_a_lamp_has_the_usual_line_range_cover_jam_and_cost():
    state = under_way(fight(rooms(lamp("E2"), lamp("H2"), terrain("crate", "D2")), ada("A2")))
    shot = at(state, "E2", "lamp")
    assert [each.value for each in preview(state, shot).plan.roll.modifiers] == [-1, -4]
    assert rolled(state, shot, 6, 6).fight.token(1).weapon.jammed_rounds == 2
    assert why(state, at(state, "H2", "lamp")) == "no_line"
    assert why(state, replace(shot, aim=None)) == "things.needs_aim"
    assert why(after(state, c.Move(H("B2"), actor=1)), shot)
    for arm, reason in (
        (weapon(range=3), "out_of_range"),
        (weapon(traits=()), "not_single_shot"),
        (GRENADE, "things.too_small_for_a_blast"),
    ):
        assert why(fight(state.board, ada("A2", weapons=(arm,))), shot) == reason


@pytest.mark.parametrize("friend", ["C4", "F4", "F3"])
def test_in_dim_light_a_one_hits_the_ally_by_the_thing(friend):
    state = fight(board(light="dim"), ada(), token("Bo", "crew", friend), ground=(Dropped(1, H("F4"), GRENADE),))
    struck = rolled(state, at(state, "F4", "item"), 1).fight
    assert struck.token(2).force_vitale == 8 and struck.ground == state.ground


def test_a_hit_destroys_the_one_item_aimed_at():
    items = Dropped(1, H("F4"), GRENADE), Dropped(2, H("F4"), CLAWS)
    state = fight(board(), ada(tir=5), ground=items)
    assert rolled(state, at(state, "F4", "item"), 1).fight.ground == items[1:]


def test_a_lock_is_shot_at_the_hex_before_its_door():
    state = fight(locked(), ada(tir=6))
    assert why(state, at(state, "F4", "lock")) == "no_line"
    freed = rolled(state, at(state, "E4", "lock"), 2).fight
    assert freed.board == rooms() and not freed.damage
    assert why(after(state, c.SetDoor(DOOR, open=True)), at(state, "E4", "lock")) == "things.not_there"


@pytest.mark.parametrize(
    ("kind", "hits"), [("window", 1), ("railing", 1), ("barricade", 5), ("door", 6), ("crate", 2), ("machinery", 3)]
)
def test_a_rifle_of_4_damage_breaks_each_thing_by_its_fv_and_its_steel(kind, hits):
    whole = terrain(kind, "E3") if kind in ("crate", "machinery") else wall(kind, (8.5, 4.5), (8.5, 7.5))
    start = state = fight(board(12, 7, whole), ada("B3"))
    shot = at(state, "E3", "terrain" if kind in ("crate", "machinery") else "wall")
    for _ in range(hits):
        assert state.board == start.board
        state = rolled(state, shot, 1).fight
    assert not state.board.walls and [each.broken for each in state.damage] == [True]
    assert [patch.kind for patch in state.board.terrain] == ["rubble"] * len(start.board.terrain)
    mended = after(state, c.Mend(shot.thing.sort, shot.thing.point))
    assert mended.board == start.board and not mended.damage


def test_steel_counts_once_and_may_stop_all_the_damage():
    for arm, lost in (weapon(damage=2), []), (weapon(damage=9, traits=("vehicle",)), [7]):
        state = fight(rooms(), ada(weapons=(arm,)))
        assert [each.lost for each in rolled(state, at(state, "E4", "wall"), 1).fight.damage] == lost


def test_a_wall_breaks_one_hex_wide_and_each_hex_of_it_has_its_own_fv():
    state = fight(board(12, 7, PANE), ada("B3", weapons=(weapon(damage=2),)))
    for cell in ("E3", "E5", "E3"):
        state = rolled(state, at(state, cell, "wall"), 1).fight
    assert [each.points for each in state.board.walls] == [((850, -150), (850, 450)), ((850, 750), (850, 1950))]
    assert layout(state).step_cost(H("E3"), H("F3")) == 1 and layout(state).step_cost(H("E5"), H("F5")) is None
    assert preview(state, at(state, "E5", "wall")).plan.prop.left == 1


def test_steel_walls_solid_hexes_and_secret_doors_yield_only_to_the_game_master():
    state = after(fight(rooms(terrain("solid", "C2")), ada()), c.SetDoor(DOOR, secret=True))
    for cell, sort in ("F3", "wall"), ("C2", "terrain"), ("E4", "wall"):
        assert why(state, replace(at(state, cell, sort), overrides=c.Overrides(force=True))) == "things.unbreakable"
    assert after(state, c.SetOffBlast(H("D3"), Amount(99), 3)).board == state.board


def test_a_wall_is_struck_from_the_hex_before_it_and_a_crate_from_the_next():
    deck = rooms(terrain("crate", "D3"))
    near, far = (fight(deck, ada(cell, weapons=(CLAWS,))) for cell in ("E4", "D4"))
    assert rolled(near, at(near, "E4", "wall"), 1).fight.damage[0].lost == 3
    assert why(far, at(far, "E4", "wall")) == "not_adjacent"
    assert rolled(far, at(far, "D3", "terrain"), 1).fight.damage[0].lost == 5


def test_a_blast_throws_a_body_into_the_crate_before_it_breaks_it_and_spares_the_lamp():
    grenade = weapon("grenade", 10, 8, ("thrown",), blast=2)
    deck = rooms(terrain("crate", "B4", "F4"), lamp("D3"))
    state = fight(deck, ada("A1", weapons=(grenade,)), token("Foe", "foe", "C4"))
    result = rolled(state, c.Attack(at=H("D4"), actor=1), 1)
    kinds = [event.kind for event in result.events]
    assert kinds.index("collision") < kinds.index("wreck") and result.fight.token(2).at == H("C4")
    assert {each.kind: (each.lost, each.broken) for each in result.fight.damage} == {
        "crate": (6, True),
        "door": (8, False),
    }
    assert result.fight.board.lamps == deck.lamps and layout(result.fight).terrain_at(H("F4")).name == "crate"


def test_a_blast_takes_several_hexes_of_one_wall_together():
    state = after(fight(board(12, 7, PANE), ada()), c.SetOffBlast(H("E3"), Amount(3), 1))
    assert [each.points for each in state.board.walls] == [((850, -150), (850, 150)), ((850, 1050), (850, 1950))]


def test_a_mended_door_is_locked_again_and_what_is_rebuilt_bears_no_old_damage():
    state = after(fight(locked(), ada()), c.SetOffBlast(H("E4"), Amount(14), 0))
    assert layout(state).sees(H("B4"), H("H4"))
    assert after(state, c.Mend("wall", (1050, 900))).board.walls[-1].locked
    assert not after(state, c.AddWall("door", ((1050, 750), (1050, 1050)))).damage
    state = after(fight(board(12, 7, terrain("crate", "E4")), ada()), c.SetOffBlast(H("E4"), Amount(2), 0))
    assert state.damage and not after(state, c.SetTerrain(frozenset({H("E4")}), None)).damage
    assert why(state, c.Mend("wall", (0, 0))) == "things.nothing_to_mend"


def test_a_rulesets_own_kinds_break_into_what_it_says():
    plate = replace(RULES.wall_kind("window"), name="plate", force_vitale=3, armour=1, leaves="railing")
    ice = replace(RULES.terrain_kind("solid"), name="ice", force_vitale=2, leaves="")
    rules = replace(RULES, walls=(*RULES.walls, plate), terrain=(*RULES.terrain, ice))
    state = fight(board(12, 7, wall("plate", (8.5, 4.5), (8.5, 7.5)), terrain("ice", "C5")), ada("B3"), rules=rules)
    broken = rolled(state, at(state, "E3", "wall"), 1).fight
    assert [each.kind for each in broken.board.walls] == ["railing"]
    assert [each.kind for each in after(broken, c.Mend("wall", (850, 600))).board.walls] == ["plate"]
    assert not after(state, c.SetOffBlast(H("D5"), Amount(4), 0)).board.terrain


def test_the_odds_and_the_forecast_are_those_of_the_outcomes(long):
    tried = Counter()
    for seed in range(150 if long else 25):
        rng = Random(seed)
        state = random_fight(rng, count=4, walls=14)
        state = replace(state, ground=(Dropped(1, state.tokens[0].at, CLAWS),))
        attacks = [each for actor in state.tokens for each in attacks_on_things(state, actor)]
        allowed = [each for each in attacks if not why(state, each)]
        for attack in rng.sample(allowed, min(2, len(allowed))):
            foreseen, outcomes = preview(state, attack), Counter()
            assert isinstance(foreseen, Preview)
            for dice in product(range(1, 7), repeat=2):
                result = resolve(state, attack, (*dice, 6, 6, 6) if dice[0] == 6 else (dice[0], 6, 6), state.sides)
                outcome = next(event.outcome for event in result.events if event.outcome)
                outcomes[outcome] += Fraction(1, 36)
                if outcome == "hit" and foreseen.dents:
                    dealt = [event.amount for event in result.events if event.kind == "wreck"]
                    assert dealt == [dent.most for dent in foreseen.dents]
                    broken = sum(each.broken for each in result.fight.damage)
                    assert broken == sum(dent.breaks > 0 for dent in foreseen.dents)
            assert outcomes == {outcome: chance for outcome, chance in foreseen.odds.items() if chance}
            tried[attack.thing.sort] += 1
    assert {"wall", "terrain", "item"} <= set(tried)


def test_the_ruleset_of_an_older_save_has_the_usual_fv():
    old = load_save(FROZEN / "save-1-every-field.hexfire").steps[0].fight.rules
    usual = {kind.name: kind.force_vitale for kind in (*RULES.walls, *RULES.terrain)}
    assert usual.items() <= {kind.name: full_force_vitale(kind) for kind in (*old.walls, *old.terrain)}.items()


def test_the_game_master_mends_a_destroyed_item_of_which_the_players_see_only_the_remains():
    lying = Dropped(1, H("D3"), weapon("carbine", magazine=6, fired=2))
    state = fight(board(), token("Ada", "crew", "B3", tir=6), ground=(lying,))
    (shot,) = attacks_on_things(state, state.token(1))
    broken = rolled(state, shot, 1).fight
    (remains,) = side_view(broken).fight.damage
    assert (broken.ground, remains.kind, remains.item) == ((), "carbine", None)
    mended = after(broken, c.Mend("item", remains.point))
    assert (mended.ground, mended.damage) == ((lying,), ())


def test_a_grenade_that_leaves_what_the_rules_lack_is_refused_at_a_thing_too():
    gas = weapon("gas grenade", 0, 6, ("thrown",), blast=1, leaves="gas")
    state = fight(board(12, 7, terrain("crate", "D3")), token("Ada", "crew", "B3", weapons=(gas,)))
    assert [why(state, each) for each in attacks_on_things(state, state.token(1))] == ["hazards.unknown"]
