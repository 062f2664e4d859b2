"""Small trials, and their battles fought in this process."""

from collections import Counter

from msgspec.structs import replace

from game.lab.battles.battle import INCIDENTS, Battle, fight_battle
from game.lab.battles.planning.tournament import choose_plans
from game.lab.battles.results import Results
from game.lab.battles.swap import swapped_tokens
from game.lab.battles.trial import Arena, Trial
from tests.builders import RULES, board, fight, scenario_of, terrain, token, wall, weapon


def trial(on, *tokens, swap=False, seed=0, players=None, **more):
    scenario = replace(scenario_of(fight(on, *tokens, **more)), round_limit_winner=more.get("round_limit_winner", ""))
    return Trial(scenario, RULES, seed, swap, players or {})


def skirmish(**more):
    """Two against two in dim light, with a door, an old gun and a grenade."""
    walls = wall("steel", (10.5, -3), (10.5, 7.5)), wall("door", (10.5, 7.5), (10.5, 10.5))
    grenade = weapon("grenade", 6, 8, ("thrown",), blast=1)
    return trial(
        board(12, 7, *walls, terrain("crate", "C3", "I5"), light="dim"),
        token("Ada", "crew", "A1", 8),
        token("Bram", "crew", "A3", 8, weapons=(grenade, weapon())),
        token("Rex", "raiders", "L1", 8, weapons=(weapon("musket", 7, traits=("antique",)),)),
        token("Vex", "raiders", "L3", 8, weapons=(weapon("claws", 5, 1, ("melee",)),)),
        **more,
    )


def fought(tried, count):
    arena, traces, battles = Arena(tried), {}, []
    playbooks = choose_plans(arena, lambda bouts: [fight_battle(arena, bout)[0] for bout in bouts])
    for number in range(1, count + 1):
        battle, trail = fight_battle(arena, arena.bout(number, playbooks))
        battles.append(battle)
        for trace in () if battle.shift else trail:
            traces.setdefault(trace, Counter()).update(trail[trace])
    return Results(tried, arena.start(0).sides, count, tuple(battles), traces, playbooks)


def made_up(winners, swap=False, **fields):
    """Results of the skirmish in which each letter is a battle: c for crew, r for raiders, - for a draw."""
    sides = {"c": "crew", "r": "raiders", "-": None}
    battles = [
        Battle(n + 1, n % 2 * swap, sides[letter], "last_side" if sides[letter] else "round_limit", 6, (), (), 2)
        for n, letter in enumerate(winners)
    ]
    battles = tuple(replace(battle, **{"incidents": (0,) * len(INCIDENTS)} | fields) for battle in battles)
    return Results(skirmish(swap=swap), ("crew", "raiders"), len(battles), battles, {})


def with_equal_casts(scenario):
    """The players' side against a copy of itself, on the other side's start."""
    state = fight(scenario.board, *scenario.tokens)
    ours = [each for each in state.tokens if each.side == state.players]
    moved = [each for each in swapped_tokens(state, 1) if each.side == state.players]
    twins = [replace(each, name=f"Twin of {each.name}", side="twins") for each in moved]
    return scenario_of(fight(scenario.board, *ours, *twins))
