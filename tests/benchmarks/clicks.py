"""A click, to its first finished frame and its autosave on the disk, early in a game and late."""

from collections import defaultdict
from itertools import chain
from random import Random
from statistics import median

from msgspec.structs import replace

from game.engine.commands import Attack, GiveTurn, Move, SetDoor, UseDoor
from game.engine.resolve import check
from game.knowledge.reach import reach
from game.rules.doorways import doors_from, hexes_by
from game.space.layout import layout_of
from tests.benchmarks.decks import small_deck
from tests.benchmarks.figures import Figure, against_unit, clock, in_units, ms
from tests.benchmarks.sitting import Sitting

_HERO, _ENEMY = 1, 6  # the first carries a torch


def figures(run):
    actions, rooms, games = (200, 3, 1) if run.quick else (2000, 9, 3)
    for view, for_players in (("game master's view", False), ("players' view", True)):
        early, late, units = defaultdict(list), defaultdict(list), []
        pairs = (run.in_turns(clicking, (0, rooms, for_players), (actions, rooms, for_players)) for _ in range(games))
        for results in chain.from_iterable(pairs):
            units.append(run.unit())
            for times, room in zip((early, late), results, strict=True):
                for kind, seconds in room.items():
                    times[kind].append(seconds)
        unit = median(units)
        for kind in late:
            first, last = median(early[kind]), median(late[kind])
            measured = (
                f"{ms(last)} = {in_units(last / unit)} (slowest {ms(max(late[kind]))}); "
                f"{last / first:.2f} × the first actions' {ms(first)} (the very first {ms(early[kind][0])})"
            )
            holds = last <= unit and last <= 1.5 * first
            yield Figure(f"Click after {actions:,} actions, {view}: {kind}", measured, "1 S, and 1.5 × first", holds)
        slowest = max(early, key=lambda kind: median(early[kind]))
        yield against_unit(f"Slowest click at the first actions, {view}: {slowest}", median(early[slowest]), unit, 1)


def clicking(actions_before, rooms, for_players):
    """For each room, the seconds of each kind of click: walk to a door, open it, undo that, shoot."""
    sitting = Sitting(small_deck())
    scenes = scenes_by_doors(sitting.play.fight, rooms)
    sitting.screen.desk.show_players_view(for_players)
    sitting.play_on(actions_before)
    yield {}  # so that neither game starts clicking while the other is still being played
    for door, start, beside, enemy in scenes:
        times = {}
        sitting.start_again((_HERO, start), (_ENEMY, enemy))
        sitting.play.host(SetDoor(door.id, open=False))
        middle = tuple(sum(ends) / 2 for ends in zip(*door.points, strict=True))
        centre = sitting.play.fight.board.grid.centre
        steps = ("move", Move, centre(beside)), ("door", UseDoor, middle), ("shot", Attack, centre(enemy))
        for kind, command, point in steps:
            _new_turn(sitting)
            times[kind] = _click(sitting, sitting.point(point))
            assert isinstance(sitting.play.session.steps[-1].command, command), (kind, sitting.play.notice)
            if kind == "door":
                sitting.rest()
                times["undo"] = _click(sitting, sitting.reach("fight.undo"))
                assert door.id not in sitting.play.fight.board.open_doors
        yield times
    sitting.close()


def _new_turn(sitting):
    sitting.play.host(GiveTurn(_ENEMY))
    sitting.rule(GiveTurn(_HERO))
    sitting.rest()
    sitting.pane.centre_on(sitting.play.fight.token(_HERO).at)
    sitting.rest()


def _click(sitting, pixel):
    """From the button's release, which is what acts. The mouse comes, and presses, in frames of their own."""
    arrival, press, release = sitting.click_events(pixel)
    sitting.send(arrival)
    sitting.send(press)
    start = clock()
    sitting.finish_frame(release)
    assert sitting.screen.keeper.is_safe()
    return clock() - start


def scenes_by_doors(fight, count):
    """Doors here and there, each with a hex beside it, one three steps away, and one for an enemy in range."""
    layout, scenes = layout_of(fight.board, fight.rules), []
    doors = [wall for wall in fight.board.walls if wall.kind == "door"]
    taken = {token.at for token in fight.tokens}
    for door in Random(0).sample(doors, len(doors)):
        near = [cell for cell in hexes_by(layout.grid, door) if layout.standable(cell)]
        beside = next((cell for cell in near if door in doors_from(layout, cell) and cell not in taken), None)
        if beside is None:
            continue
        hero = replace(fight.token(_HERO), at=beside)
        walk = reach(replace(fight, tokens=(hero,), phase="exploring", turn=None), hero, False)
        around = [cell for cell in layout.grid.within(beside, 3) if cell not in taken]
        starts = [cell for cell in around if walk.cost(cell) == 3]
        marks = [cell for cell in around if walk.cost(cell) == 2 and _can_shoot(fight, hero, cell)]
        if starts and marks:
            scenes.append((door, starts[0], beside, marks[-1]))
        if len(scenes) == count:
            break
    return scenes


def _can_shoot(fight, hero, cell):
    duel = replace(fight, tokens=(hero, replace(fight.token(_ENEMY), at=cell)), phase="exploring", turn=None)
    return check(duel, Attack(_ENEMY, actor=hero.id)) is None
