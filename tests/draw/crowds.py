"""Random crowds, and what it means for their labels to cover nothing."""

from itertools import combinations

import numpy as np
import pygame
from msgspec.structs import replace

from game.draw.labels import Labels
from game.draw.tokens import Crowd
from game.grid.hexes import Grid, Hex
from game.model.board import Board, Hazard, Label
from game.model.token import Condition, Gear
from tests.builders import token, weapon

MIDDLE = Hex(8, 6)
NAMES = "Ada", "Inès Marchetti", "Bo", "Le très honorable capitaine Œdipe de la Tour", "W" * 30
STATES = (
    {},
    {},
    {"prone": True},
    {"force_vitale": 0, "full_force_vitale": 12},
    {"force_vitale": 3, "full_force_vitale": 12},
    {"force_vitale": 240},
    {"prone": True, "marks": frozenset(["arm", "leg"]), "conditions": (Condition("stunned", -1),)},
    {"prone": True, "marks": frozenset(["arm", "leg"]), "gear": (Gear("lamp", dim=1),), "hidden": True},
)


def crowd(rng):
    """A board with a room's name, a note and smoke in the thick of it, and 7 to 24 tokens packed round its middle."""
    grid = Grid(17, 13, rng.choice(["pointy", "flat"]))
    free = list(grid.within(MIDDLE, rng.choice([2, 3])))
    words = Label(1, rng.choice(free), "Cargo hold"), Label(2, rng.choice(free), "The floor gives way here.", True)
    rng.shuffle(free)
    tokens = [token("Hero", "crew", free.pop(), habilite=9, weapons=(weapon(damage=9, knockback=2),))]
    if rng.random() < 0.3:
        tokens.append(token("Queen", "brood", Hex(13, 6), large=True))
    for number, cell in enumerate(free[: rng.randint(6, 23)], 1):
        name, side = (f"Crawler {number}", "brood") if number % 3 else (f"{rng.choice(NAMES)}{'.' * number}", "crew")
        tokens.append(token(name, side, cell, **rng.choice(STATES)))
    return replace(Board(grid), labels=words, hazards=(Hazard("smoke", frozenset(free[-2:]), 3),)), tokens


def ink_of(view, camera, rings=()):
    """The pixels that the tokens really cover, by x and y, with a base as wide as its hex in each ring."""
    surface = pygame.Surface(camera.size, pygame.SRCALPHA)
    Crowd(view, camera.spacing, rings).draw(surface, Labels(camera))
    for each in view.fight.tokens:
        if each.id in rings:
            pygame.draw.circle(surface, "white", camera.centre(each.at), camera.spacing * (1.4 if each.large else 0.5))
    return pygame.surfarray.array_alpha(surface) > 128


def meets(ink, box):
    return bool(np.any(ink[max(0, box.left) : max(0, box.right), max(0, box.top) : max(0, box.bottom)]))


def assert_nothing_covered(labels, ink, plates=()):
    for placed in labels.placed:
        assert placed.box.size == placed.sprite.size
        assert pygame.Rect((0, 0), labels.camera.size).contains(placed.box), placed.tag.text
        assert not meets(ink, placed.box), placed.tag.text
        assert placed.box.collidelist(list(plates)) < 0, placed.tag.text
    for a, b in combinations(labels.placed, 2):
        assert not a.box.colliderect(b.box), (a.tag.text, b.tag.text)
