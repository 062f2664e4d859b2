"""A frame of the fight's screen while the map is dragged."""

import math
from random import Random
from statistics import mean, median, quantiles

import pygame
from msgspec.structs import replace

from game.grid.hexes import Hex
from game.space.layout import layout_of
from tests.benchmarks.decks import large_deck, small_deck
from tests.benchmarks.figures import Figure, ms, seconds_of
from tests.benchmarks.sitting import SIZE, Sitting
from tests.builders import RULES

_FRAMES, _RADIUS = 180, 400  # one lap, in three seconds at 60 frames a second
_STRETCH = 20  # frames of one deck, before the other has its turn


def figures(run):
    for view, for_players in (("players' view", True), ("game master's view", False)):
        small, large, bares = [], [], []
        for of_small, of_large in run.in_turns(panning, (small_deck, for_players), (large_deck, for_players)):
            small += [frame for frame, _ in of_small]
            large += [frame for frame, _ in of_large]
            bares += [bare for _, bare in of_small]
        bare = median(bares)
        work, ratio = f"Frame while panning, {view}", mean(large) / mean(small)
        measured = f"{_spread(small)} = {mean(small) / bare:.1f} × the bare {ms(bare)}"
        yield Figure(f"{work}, small deck", measured, "8 × bare, and 16 ms", mean(small) <= min(8 * bare, 0.016))
        yield Figure(f"{work}, large deck", f"{_spread(large)} = {ratio:.2f} × small", "1.5 × small", ratio <= 1.5)


def _spread(times):
    return f"{ms(mean(times))} (19 in 20 under {ms(quantiles(times, n=20)[-1])})"


def panning(make_deck, for_players):
    """In stretches, the seconds of each frame and of a bare one. One lap only, so the ground that comes in is new."""
    scenario = make_deck()
    middle = Hex(scenario.board.grid.columns // 2, scenario.board.grid.rows // 2)
    sitting = Sitting(crowded(scenario, middle))
    sitting.screen.desk.show_players_view(for_players)
    sitting.rest()
    sitting.pane.centre_on(middle)
    sitting.pane.pan(_RADIUS, 0)
    sitting.rest()
    x, y = sitting.pane.rect.center
    turns = [math.tau * frame / _FRAMES for frame in range(_FRAMES + 1)]
    start, *lap = [(x + _RADIUS * math.cos(turn), y + _RADIUS * math.sin(turn)) for turn in turns]
    sitting.send(sitting.motion(start), sitting.button_event(pygame.MOUSEBUTTONDOWN, start, pygame.BUTTON_MIDDLE))
    bare_frame = _bare_frame()
    yield []  # so that both decks are ready before either moves
    for first in range(0, _FRAMES, _STRETCH):
        stretch = []
        for pixel in lap[first : first + _STRETCH]:
            before = sitting.pane.camera
            sitting.now += 1 / 60
            stretch.append((seconds_of(sitting.move_to, pixel), seconds_of(bare_frame)))
            assert sitting.pane.camera != before
        yield stretch
    sitting.close()


def _bare_frame():
    screen, picture, shade = (pygame.Surface(SIZE, depth=32) for _ in range(3))
    picture.fill((90, 100, 110))
    shade.fill((128, 128, 128))
    return lambda: screen.blits([(picture, (0, 0)), (shade, (0, 0), None, pygame.BLEND_RGB_MULT)])


def crowded(scenario, middle, count=50, radius=9):
    """The map with that many tokens round one hex. Four in five are the players', so that the fog hides few."""
    layout = layout_of(scenario.board, RULES)
    cells = Random(0).sample([cell for cell in layout.grid.within(middle, radius) if layout.standable(cell)], count)
    crew, raiders = scenario.tokens[:5], scenario.tokens[5:]
    models = [(raiders if number % 5 == 4 else crew)[number // 5 % 5] for number in range(count)]
    tokens = [
        replace(model, id=number, name=f"{model.side.title()} {number}", at=cell)
        for number, (model, cell) in enumerate(zip(models, cells, strict=True), 1)
    ]
    return replace(scenario, tokens=tuple(tokens))
