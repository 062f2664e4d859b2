import random

from msgspec.structs import replace

from game.bots.battle import play_out
from game.engine import commands as c
from game.engine.answers import Refusal
from game.knowledge.briefing import briefing_of
from game.knowledge.sight import knows
from game.model.dice import Dice
from game.session.bot_seat import ask_bot
from tests.builders import H, board, fight, hexes, token
from tests.playing import random_fight, under_way


def test_it_holds_no_unknown_token_no_dice_and_nothing_of_another_sides_mind():
    unknown = 0
    for seed in range(8):
        for _, result in play_out(replace(random_fight(random.Random(seed), walls=14), round_limit=3)):
            state = result.fight
            if state.active is None:
                continue
            side, given = state.active.side, briefing_of(state).fight
            ours = {each.id for each in state.tokens if each.side == side}
            known = {each.id for each in state.on_board if knows(state, side, each)}
            assert {each.id for each in given.tokens} == ours | known
            assert (given.dice, given.order, given.waiting, list(given.memories)) == (Dice(), (), (), [side])
            assert given.alerted | set(given.duties) <= ours
            unknown += len(state.on_board) > len(known)
    assert unknown > 30


def test_it_has_the_sheet_of_an_enemy_in_sight_but_not_its_orders():
    rex = token("Rex", "foes", "F3", 7, armour=2, group="nest", orders="hold", area=hexes("F3"), route=(H("A1"),))
    (seen,) = briefing_of(under_way(fight(board(), token("Ada", "crew", "A3"), rex))).sight.enemies
    assert seen == replace(token("Rex", "foes", "F3", 7, armour=2), id=2)


def test_a_bot_may_send_only_what_its_side_may():
    state = under_way(fight(board(), token("Ada", "crew", "A3"), token("Rex", "foes", "F3")))
    forced = c.Move(H("L7"), overrides=c.Overrides(force=True), actor=1)
    for cheat in (c.RemoveTokens((2,)), c.LieDown(actor=2), forced):
        assert isinstance(ask_bot(lambda briefing, cheat=cheat: cheat, state), Refusal)
    assert ask_bot(lambda briefing: c.LieDown(actor=1), state) == c.LieDown(actor=1)
