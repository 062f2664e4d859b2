"""Generated floor plans, imported and then walked with the game's own rules."""

import math
import random
from itertools import pairwise

import pytest

from game.space.layout import layout_of
from tests.builders import RULES
from tests.files.importers.foreign_files import imported, uvtt, words

SIDE = 7


class Plan:
    """Rooms and one-square corridors that fill a block of squares, with a tree of doors that joins them all."""

    def __init__(self, rng, angle=0.0, jitter=0.0, door=0.75):
        self.rng, self.angle, self.jitter = rng, angle, jitter
        self.size = 13 if angle else SIDE + 3
        self.shift = (rng.random(), rng.random()) if rng.random() < 0.5 else (0, 0)
        self.rooms = self._grown()
        self.walls, self.doors = [], []
        joined = {room: {room} for room in self.rooms.values()}
        edges = [(x, y, dx, 1 - dx) for x in range(-1, SIDE) for y in range(-1, SIDE) for dx in (0, 1)]
        rng.shuffle(edges)
        for x, y, dx, dy in edges:
            here, there = self.rooms.get((x, y)), self.rooms.get((x + dx, y + dy))
            if here == there:
                continue
            ends = (x + dx, y + dy), (x + 1, y + 1)
            if here is None or there is None or there in joined[here]:
                self.walls.append(self._drawn(*ends, 0, 1))
                continue
            both = joined[here] | joined[there]
            joined.update(dict.fromkeys(both, both))
            post = (1 - door) / 2
            self.walls += [self._drawn(*ends, 0, post), self._drawn(*ends, 1 - post, 1)]
            self.doors.append(self._drawn(*ends, post, 1 - post))

    def _grown(self):
        rooms, free = {}, [(x, y) for x in range(SIDE) for y in range(SIDE)]
        self.rng.shuffle(free)
        for room, square in enumerate(free):
            for _ in range(self.rng.randint(2, 14)):
                if square in rooms:
                    break
                rooms[square] = room
                x, y = square
                ways = [s for s in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if s in free and s not in rooms]
                square = self.rng.choice(ways or [square])
        return rooms

    def _drawn(self, a, b, start, end):
        cos, sin, points = math.cos(self.angle), math.sin(self.angle), []
        for share in (start, end):
            x, y = (
                p + (q - p) * share - SIDE / 2 + self.rng.uniform(-1, 1) * self.jitter
                for p, q in zip(a, b, strict=True)
            )
            points.append((x * cos - y * sin + self._middle(0), x * sin + y * cos + self._middle(1)))
        return points

    def _middle(self, axis):
        return self.size // 2 - 0.5 + self.shift[axis]

    def room_at(self, board, cell):
        """-1 is the outside, and None a centre too near a square's edge to tell."""
        first, last = board.backdrop.top_left, board.backdrop.bottom_right
        x, y = (
            (board.grid.centre(cell)[axis] - first[axis]) / (last[axis] - first[axis]) * self.size - self._middle(axis)
            for axis in (0, 1)
        )
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        x, y = x * cos + y * sin + SIDE / 2, y * cos - x * sin + SIDE / 2
        blur = 0.02 + (0.13 if self.jitter else 0)
        near = {
            self.rooms.get((math.floor(x + a), math.floor(y + b)), -1) for a in (-blur, blur) for b in (-blur, blur)
        }
        return near.pop() if len(near) == 1 else None


def parts(layout):
    """For each hex, a number shared by all those that can be walked to from it."""
    part = {}
    for number, start in enumerate(layout.grid.hexes()):
        pending = [start] if layout.standable(start) else []
        while pending:
            if (cell := pending.pop()) not in part:
                part[cell] = number
                pending += [other for other, _ in layout.steps(cell)]
    return part


def walk(folder, plan, **options):
    result = imported(uvtt(folder, (plan.size, plan.size), plan.walls, plan.doors), **options)
    board = result.scenario.board
    shut = layout_of(board, RULES)
    room = {cell: plan.room_at(board, cell) for cell in board.grid.hexes()}
    assert not any(shut.walls_on_centre(cell) for cell in room)

    closed, rooms_in = parts(shut), {}
    for cell, part in closed.items():
        if room[cell] is not None:
            assert rooms_in.setdefault(part, room[cell]) == room[cell], "a closed room leaks"
    inside = [cell for cell in closed if room[cell] not in (None, -1)]
    for cell in inside[::5]:
        seen = shut.visible_from(cell).mask()
        assert {room[other] for other in closed if seen[board.grid.index(other)]} <= {room[cell], None}

    opened = shut.with_open(shut.door_ids)
    ways = parts(opened)
    assert len({ways[cell] for cell in inside}) == 1, "a room cannot be reached"
    assert not any(ways[cell] == ways[inside[0]] for cell in ways if room[cell] == -1)
    walked = {door for cell in ways for other, _ in opened.steps(cell) for door in opened.doors_crossed(cell, other)}
    assert walked == shut.door_ids
    assert "No step goes" not in words(result.advice)
    return board, len(rooms_in) - len(set(rooms_in.values()))


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
@pytest.mark.parametrize("door", [1.0, 0.75, 0.4])
def test_closed_rooms_stay_closed_and_every_door_and_corridor_can_be_walked(tmp_path, long, orientation, door):
    for seed in range(200 if long else 6):
        plan = Plan(random.Random(seed), door=door)
        board, split_rooms = walk(tmp_path, plan, orientation=orientation)
        assert split_rooms == 0, seed
        assert sum(wall.kind == "door" for wall in board.walls) == len(plan.doors)


def test_so_it_is_when_no_two_ends_quite_meet(tmp_path, long):
    for seed in range(300 if long else 8):
        walk(tmp_path, Plan(random.Random(seed), jitter=0.03, door=0.6))


@pytest.mark.parametrize("door", [1.0, 0.75])
def test_so_it_is_when_the_plan_lies_askew(tmp_path, long, door):
    for seed in range(200 if long else 6):
        rng = random.Random(seed)
        walk(tmp_path, Plan(rng, angle=rng.choice([math.pi / 4, rng.uniform(0, math.pi)]), door=door))


@pytest.mark.parametrize("scale", [1.5, 2])
def test_so_it_is_with_smaller_hexes(tmp_path, scale):
    walk(tmp_path, Plan(random.Random(1)), hexes_per_square=scale)


def test_walls_on_every_line_of_a_large_square_grid_keep_clear_of_all_centres(tmp_path):
    lines = [[(0, n), (40, n)] for n in range(41)] + [[(n, 0), (n, 40)] for n in range(41)]
    board = imported(uvtt(tmp_path, (40, 40), lines)).scenario.board
    for wall in board.walls:
        for (ax, ay), (bx, by) in pairwise(wall.points):
            assert (ay == by and 25 <= ay % 300 <= 275) or (ax == bx and ax % 100 == 50)
