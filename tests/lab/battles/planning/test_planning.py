from random import Random

import pytest
from msgspec.structs import replace

from game.bots.plans import OWN_JUDGEMENT, Plan
from game.engine import commands as c
from game.engine.start import new_fight
from game.grid.hexset import HexSet
from game.lab.battles.battle import Battle
from game.lab.battles.planning.candidates import REFUGE, attack_plans, defence_plans
from game.lab.battles.planning.routes import distinct_paths, path_by
from game.lab.battles.planning.tournament import choose_plans
from game.lab.battles.playbook import Pairing, Playbook
from game.lab.battles.tactics import tactics_in
from game.lab.battles.trial import Arena, Bout, Trial
from tests.bots.choices import changed, choice
from tests.builders import RULES, H, board, fight, hexes, terrain, wall


def start_of(kind, orientation="pointy"):
    return new_fight(choice(kind, orientation).free, RULES, fog=False)


def ways(*things):
    on = board(20, 11, *things)
    return distinct_paths(fight(on), H("A6"), HexSet.of(on.grid, hexes("T6")))


def test_open_ground_and_a_wide_corridor_have_one_way_and_a_sealed_room_none():
    assert len(ways()) == len(ways(terrain("solid", "E1:P2", "E10:P11"))) == 1
    assert ways(terrain("solid", "J1:J11")) == []


def test_two_doors_in_one_wall_are_two_ways():
    heights = -3, 1.5, 4.5, 13.5, 16.5, 33
    kinds = "steel", "door", "steel", "door", "steel"
    walls = [
        wall(kind, (20.5, top), (20.5, bottom)) for kind, top, bottom in zip(kinds, heights, heights[1:], strict=False)
    ]
    assert [{cell.row for cell in path if cell.column == 10} & {1, 5} for path in ways(*walls)] == [{5}, {1}]


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_every_token_of_the_side_is_kept_to_a_route_by_its_waypoints(orientation):
    state = start_of("flank", orientation)
    routes = [plan.route for plan in attack_plans(state, "crew") if plan.route]
    sides = [
        {
            any(cell.column == 10 and cell.row < 2 for cell in path_by(state, each.at, route))
            for each in state.tokens[:4]
        }
        for route in routes
    ]
    assert sorted(map(sorted, sides)) == [[False], [True]]


def test_staying_put_is_open_to_the_attacker_only_where_the_enemy_cannot_come():
    assert REFUGE in attack_plans(start_of("niche"), "crew")
    assert REFUGE not in attack_plans(start_of("barricade"), "crew")


def test_a_side_whose_tokens_all_have_orders_has_no_plan_to_choose():
    state = start_of("barricade")
    state = replace(state, tokens=tuple(replace(each, orders="advance") for each in state.tokens))
    assert attack_plans(state, "crew") == defence_plans(state, {"foe"}) == [OWN_JUDGEMENT]


@pytest.mark.whole_tournaments
def test_a_defence_is_judged_against_the_attack_that_answers_it():
    """Advancing routs the usual attack, but loses to a route; standing does fairly well against both."""
    crew_wins = {("judge", False): 0.7, ("judge", True): 0.7, ("advance", False): 0.1, ("advance", True): 0.9}

    def made_up(bout):
        chance = crew_wins.get((bout.playbook.defence.stance, bool(bout.playbook.attack.route)), 0.35)
        winner = "crew" if Random(f"{bout}").random() < chance else "foe"
        return Battle(bout.number, 0, winner, "last_side", 5, (), (), 1, left={"crew": 0, "foe": 0, winner: 0.5})

    fought = []
    arena = Arena(Trial(choice("barricade", "pointy").free, RULES))
    (playbook,) = choose_plans(arena, lambda bouts: fought.extend(bouts) or list(map(made_up, bouts)))
    assert playbook.defence == Plan("stand")
    assert sum(each.battles for each in playbook.tried) == len(fought)
    assert max(bout.number for bout in fought) < 0  # never the batch's own dice


def test_a_plans_lamps_are_switched_by_commands_before_initiative():
    arena = Arena(Trial(choice("beacon", "pointy").free, RULES))
    commands = [command for command, _ in arena.play(Bout(1, 0, Playbook("crew", Plan(lamps="out"), OWN_JUDGEMENT)))]
    assert [type(each) for each in commands[:4]] == [c.UseGear] * 3 + [c.StartFight]
    assert not any(isinstance(each, c.UseGear) for each in commands[4:])


def test_a_side_told_to_advance_still_chooses_its_way_and_the_verdict_says_which():
    free = choice("flank", "pointy").free
    told = Trial(changed(free, "crew", orders="advance"), RULES)
    route = attack_plans(Arena(told).start(0), "crew")[-1]
    tactics = tactics_in(told, [Playbook("crew", route, OWN_JUDGEMENT, (Pairing(route, OWN_JUDGEMENT, 10, 9, 1),))])
    assert (tactics.attacker.follows, list(tactics.ways)) == ("plan", [route.route])


def test_plans_are_tried_on_the_same_dice_for_every_seed_and_never_on_a_batchs():
    arenas = [Arena(Trial(choice("flank", "pointy").free, RULES, seed)) for seed in (0, 1, 2718)]
    rehearsed = [{arena.opening(Bout(-number, 0)).dice.seed for number in range(1, 9)} for arena in arenas]
    fought = {arena.opening(Bout(number, 0)).dice.seed for arena in arenas for number in range(1, 9)}
    assert rehearsed[0] == rehearsed[1] == rehearsed[2]
    assert len(rehearsed[0] | fought) == 4 * 8
