"""Paints the pictures of the bundled map `marigold`: `python -m docs.pictures.marigold`.

A deck's picture is clear but for its furniture. Places are the map's points, counted from the deck's first row;
each piece is then drawn in hexes round its place.
"""

import math
from collections.abc import Callable
from itertools import pairwise
from random import Random

import pygame
from PIL import Image

from game.bundled import MAPS
from game.draw.palette import INK, WHITE, Colour, mix
from game.draw.pen import Pen, Spot, polar

HEX = 72  # pixels between centres
ACROSS, DOWN = HEX / 2, HEX / 2 / math.sqrt(3)  # pixels to a unit of the map
EDGE, STEEL, LINEN, WOOD, SOIL = (38, 44, 56), (168, 178, 190), (228, 224, 212), (150, 108, 70), (84, 60, 44)
RED, BLUE, TEAL, OCHRE, LEAF = (172, 78, 70), (78, 112, 168), (70, 140, 138), (214, 164, 70), (92, 168, 84)
ORANGE, FROST = (240, 146, 44), (168, 220, 236)


class Deck:
    def __init__(self) -> None:
        self.pen, self.luck = Pen((round(52 * ACROSS), round(36 * DOWN)), HEX), Random(1)

    def at(self, x: float, y: float, degrees: float = 0) -> Pen:
        self.pen.place((x * ACROSS, y * DOWN), HEX, degrees)
        return self.pen

    def floor(self, colour: Colour, *corners: Spot) -> None:
        self.at(0, 0).polygon((*colour[:3], 96), [(x * ACROSS / HEX, y * DOWN / HEX) for x, y in corners])

    def room(self, colour: Colour, left: float, top: float, right: float, bottom: float) -> None:
        self.floor(colour, (left, top), (right, top), (right, bottom), (left, bottom))

    def plant(self, x: float, y: float, flower: Colour | None = None) -> None:
        pen = self.at(x, y, self.luck.uniform(0, 360))
        for angle in range(0, 360, 51):
            pen.line(
                mix(LEAF, INK, self.luck.uniform(0, 0.4)), [(0, 0), polar(self.luck.uniform(0.1, 0.2), angle)], 0.12
            )
        for angle in range(0, 360, 120) if flower else ():
            pen.disc(flower or LEAF, polar(0.11, angle), 0.05)

    def bed_of_plants(self, left: float, top: float, right: float, bottom: float, flower: Colour | None) -> None:
        width, height = (right - left) * ACROSS / HEX, (bottom - top) * DOWN / HEX
        slab(self.at((left + right) / 2, (top + bottom) / 2), SOIL, width, height)
        across, down = round(width / 0.45), round(height / 0.45)
        for column in range(across):
            for row in range(down):
                self.plant(
                    left + (right - left) * (column + 0.5) / across, top + (bottom - top) * (row + 0.5) / down, flower
                )

    def pot(self, x: float, y: float) -> None:
        dish(self.at(x, y), (0, 0), 0.22, RED, SOIL)
        self.plant(x, y, ORANGE)

    def scatter(self, x: float, y: float, count: int, size: Spot, *colours: Colour) -> None:
        for _ in range(count):
            pen = self.at(x + self.luck.uniform(-1, 1), y + self.luck.uniform(-1.4, 1.4), self.luck.uniform(0, 180))
            slab(pen, self.luck.choice(colours), *size)


def slab(pen: Pen, colour: Colour, width: float, height: float, at: Spot = (0, 0)) -> None:
    for paint, more in ((EDGE, 0.02), (colour, 0)):
        x, y = width / 2 + more, height / 2 + more
        pen.box(paint, at[0] - x, at[1] - y, at[0] + x, at[1] + y, min(0.06, x / 3, y / 3))


def dish(pen: Pen, at: Spot, radius: float, rim: Colour, inside: Colour) -> None:
    for colour, size in ((EDGE, radius + 0.02), (rim, radius), (inside, radius * 0.7)):
        pen.disc(colour, at, size)


def bunk(pen: Pen, blanket: Colour) -> None:
    slab(pen, LINEN, 0.72, 1.4)
    slab(pen, WHITE, 0.48, 0.24, (0, -0.5))
    slab(pen, blanket, 0.72, 0.96, (0, 0.22))
    pen.box(mix(blanket, WHITE, 0.45), -0.36, -0.24, 0.36, -0.1)


def cold_berth(pen: Pen) -> None:
    slab(pen, STEEL, 0.74, 1.3)
    pen.line(EDGE, [(0, -0.3), (0, 0.25)], 0.56)
    pen.line(FROST, [(0, -0.3), (0, 0.25)], 0.5)
    pen.line(WHITE, [(-0.12, -0.34), (-0.12, 0)], 0.04)
    pen.disc(LEAF, (0.27, 0.56), 0.04)


def rug(pen: Pen, colour: Colour, width: float, height: float) -> None:
    for step, paint in enumerate((colour, mix(colour, LINEN, 0.5), colour, mix(colour, INK, 0.2))):
        x, y = width / 2 - 0.07 * step, height / 2 - 0.07 * step
        pen.box(paint, -x, -y, x, y)


def seat(pen: Pen, colour: Colour, width: float = 0.5) -> None:
    slab(pen, mix(colour, INK, 0.25), width + 0.14, 0.56)
    slab(pen, colour, width - 0.04, 0.4, (0, 0.08))


def shelf(pen: Pen, width: float, *colours: Colour) -> None:
    slab(pen, mix(WOOD, INK, 0.4), width, 0.36)
    count = int(width / 0.2)
    for place in range(count):
        slab(pen, colours[place * 3 % 7 % len(colours)], 0.12, 0.24, ((place - (count - 1) / 2) * 0.19, 0))


def desk(pen: Pen) -> None:
    slab(pen, WOOD, 1.2, 0.56)
    for x in (-0.2, 0.02):
        slab(pen, LINEN, 0.2, 0.3, (x, 0))
    dish(pen, (0.38, -0.06), 0.07, WHITE, SOIL)


def paws(deck: Deck, *trail: Spot) -> None:
    for (x, y), (to_x, to_y) in pairwise(trail):
        across, down = (to_x - x) * ACROSS, (to_y - y) * DOWN
        steps = round(math.hypot(across, down) / HEX / 0.3)
        for step in range(steps):
            share, side = step / steps, 0.06 if step % 2 else -0.06
            pen = deck.at(x + (to_x - x) * share, y + (to_y - y) * share, math.degrees(math.atan2(down, across)))
            pen.disc(LINEN, (0, side), 0.03)
            for toe in (-0.035, 0, 0.035):
                pen.disc(LINEN, (0.05, side + toe), 0.014)


def top(deck: Deck) -> None:
    deck.room(WOOD, 24.5, 4.5, 36.5, 13.5)
    deck.room(BLUE, 36.5, 7.5, 51, 28.5)
    rug(deck.at(10.5, 18), RED, 2.8, 2)
    seat(deck.at(12.6, 18, 90), TEAL, 1.4)
    dish(deck.at(10, 18), (0, 0), 0.38, WOOD, WOOD)
    for square in range(16):
        x, y = square % 4 * 0.1 - 0.2, square // 4 * 0.1 - 0.2
        deck.pen.box(LINEN if (square + square // 4) % 2 else EDGE, x, y, x + 0.1, y + 0.1)
    shelf(deck.at(13, 27.4), 1.3, RED, BLUE, OCHRE, TEAL)
    for x, y in ((6.8, 14.4), (6.8, 21.6), (35.4, 14.8), (25.6, 21.2)):
        deck.pot(x, y)
    bunk(deck.at(34.6, 10.4), BLUE)
    rug(deck.at(30.5, 9.8), TEAL, 2, 1.2)
    desk(deck.at(30.5, 6))
    shelf(deck.at(25.2, 10.6, 90), 1.3, RED, LINEN, BLUE)
    captain = deck.at(31, 9.4, 70)
    captain.disc((96, 36, 40), (0.12, 0.05), 0.27)
    for limb in ((-0.12, 0.62), (0.14, 0.58), (-0.36, 0.1), (0.34, -0.42)):
        captain.line((40, 54, 96), [(limb[0] / 3, 0.1 if limb[1] > 0.5 else -0.14), limb], 0.13)
    captain.line((48, 66, 116), [(0, -0.1), (0, 0.14)], 0.32)
    captain.disc((206, 206, 210), (0, -0.34), 0.12)
    desk(deck.at(25.5, 26, 90))
    seat(deck.at(31, 27), OCHRE)
    deck.scatter(27.6, 28.6, 4, (0.18, 0.24), LINEN)
    paws(deck, (28, 23.4), (33, 26), (36, 25))
    for y in (13.4, 22.6):
        seat(deck.at(44.6, y, -90), OCHRE)


def living(deck: Deck) -> None:
    deck.room(LEAF, 2.5, 4.5, 18.5, 31.5)
    deck.room(WOOD, 18.5, 1.5, 32.5, 13.5)
    deck.room(WHITE, 18.5, 22.5, 25.5, 34.5)
    deck.room(OCHRE, 32.5, 4.5, 47, 31.5)
    deck.bed_of_plants(12.6, 7.4, 17.8, 10.2, ORANGE)
    deck.bed_of_plants(12.6, 25.8, 17.8, 30.4, RED)
    deck.bed_of_plants(3.6, 14, 7, 22, None)
    for x, y in ((11, 6.4), (8.4, 8.6), (6.6, 11), (11, 29.6), (8.4, 27.4), (6.6, 25), (17.4, 13), (17.4, 23)):
        deck.pot(x, y)
    bunk(deck.at(24.3, 4.6), TEAL)
    desk(deck.at(19.4, 8.4, 90))
    rug(deck.at(22.2, 9), RED, 1.2, 0.9)
    deck.pot(21.4, 3)
    bunk(deck.at(26.7, 4.6), RED)
    bunk(deck.at(31.3, 8.4), OCHRE)
    dish(deck.at(28.8, 6.4), (0, 0), 0.5, BLUE, mix(BLUE, LINEN, 0.4))
    deck.scatter(28.6, 5.6, 7, (0.11, 0.11), RED, OCHRE, LEAF, WHITE)
    paws(deck, (38.4, 20), (33, 18), (29.4, 16), (29, 12), (30.4, 10.6))
    bunk(deck.at(24.3, 31.4, 180), FROST)
    cabinet = deck.at(19.5, 28)
    slab(cabinet, WHITE, 0.6, 0.9)
    for arm in ((0.36, 0.1), (0.1, 0.36)):
        cabinet.box(LEAF, -arm[0] / 2, -arm[1] / 2, arm[0] / 2, arm[1] / 2)
    for x in (26.8, 28.5):
        slab(washer := deck.at(x, 32.6), LINEN, 0.72, 0.72)
        dish(washer, (0, 0), 0.24, STEEL, BLUE)
    deck.at(28.6, 29.4).line(LINEN, [(-1.5, 0), (1.9, 0)], 0.02)
    for place, colour in enumerate((RED, WHITE, TEAL, OCHRE, WHITE, BLUE)):
        slab(deck.pen, colour, 0.26, 0.22 + place % 2 * 0.12, (place * 0.48 - 1.1, 0.12))
    counter = deck.at(37, 6)
    slab(counter, STEEL, 1.9, 0.6)
    dish(counter, (-0.6, 0), 0.19, EDGE, ORANGE)
    dish(counter, (-0.15, 0), 0.15, EDGE, RED)
    slab(counter, FROST, 0.5, 0.36, (0.5, 0))
    slab(fridge := deck.at(33.5, 10), WHITE, 0.6, 0.8)
    slab(fridge, OCHRE, 0.2, 0.26)
    slab(table := deck.at(42, 18), WOOD, 2.2, 0.9)
    for x, y in ((-0.65, -1), (0.65, -1), (-0.65, 1), (0.65, 1)):
        dish(table, (x, y * 0.22), 0.13, WHITE, ORANGE if x * y > 0 else LINEN)
        dish(table, (x, y * 0.72), 0.18, RED, RED)
    deck.pot(42, 18)
    dish(deck.at(39.4, 26.6), (0, 0), 0.13, BLUE, WOOD)
    shelf(deck.at(37.7, 24.6, 90), 0.9, RED, OCHRE, LEAF)


def cargo(deck: Deck) -> None:
    deck.room(FROST, 10.5, 4.5, 18.5, 19.5)
    deck.room(TEAL, 32.5, 4.5, 40.5, 19.5)
    deck.room(ORANGE, 42, 13.5, 51, 22.5)
    for x in (11.9, 13.65, 15.4, 17.15):
        cold_berth(deck.at(x, 7.4))
    for side in (-1, 1):
        for colour, width in ((EDGE, 0.2), (RED if side > 0 else BLUE, 0.14)):
            deck.at(5, 18).line(colour, [(0, 0), (0.7, side * 1.5), (0.7, side * 2.9)], width)
    slab(bench := deck.at(15.8, 30), WOOD, 2, 0.6)
    for x in (-0.7, -0.5, -0.3):
        bench.line(STEEL, [(x, -0.16), (x + 0.06, 0.16)], 0.05)
    for x in (0.15, 0.65):  # a child's bicycle, half mended
        bench.ring(EDGE, (x, 0), 0.17, 0.05)
    bench.line(RED, [(0.15, 0), (0.32, -0.18), (0.56, -0.18), (0.4, 0), (0.15, 0)], 0.04)
    for square, (x, y) in enumerate(((0, 0), (1, 0), (2, -0.5), (2, 0.5), (3, 0), (4, -0.5), (4, 0.5))):  # hopscotch
        corners = [(x * 0.4 + a, y * 0.4 + b) for a, b in ((0, 0), (0.4, 0), (0.4, 0.4), (0, 0.4), (0, 0))]
        deck.at(20, 21.4, 8).line(OCHRE if square % 2 else LINEN, corners, 0.03)
    shelf(deck.at(34.6, 5.7), 1.7, OCHRE, LEAF, LINEN, ORANGE)
    shelf(deck.at(36.6, 18.4), 3.4, LEAF, OCHRE, ORANGE, LINEN)
    deck.scatter(38, 9.8, 6, (0.1, 0.14), OCHRE, LEAF, LINEN)
    for x, y in ((47, 15), (48, 18), (47, 21)):
        seat(deck.at(x, y, -90), RED)


def drawing() -> Pen:
    """The ship from the side, in crayon."""
    pen, luck = Pen((1100, 680), 10), Random(2)
    pen.box((244, 238, 220), -55, -34, 55, 34)

    def crayon(colour: Colour, *spots: Spot, width: float = 0.55) -> None:
        for _ in range(2):
            pen.line(colour, [(x + luck.uniform(-0.4, 0.4), y + luck.uniform(-0.4, 0.4)) for x, y in spots], width)

    def loop(colour: Colour, x: float, y: float, radius: float) -> None:
        crayon(colour, *((x + dx, y + dy) for dx, dy in (polar(radius, a) for a in range(0, 361, 45))), width=0.4)

    def person(colour: Colour, x: float, y: float, tall: float) -> None:
        loop(colour, x, y - tall, 1.5)
        crayon(colour, (x - 1.5, y), (x, y - tall / 3), (x + 1.5, y), (x, y - tall / 3), (x, y - tall + 1.5), width=0.4)
        crayon(colour, (x - 2, y - tall * 0.7), (x, y - tall * 0.55), (x + 2, y - tall * 0.7), width=0.4)

    crayon(BLUE, (-34, -22), (30, -23), (44, -8), (-42, -7), (-34, -22))
    crayon(BLUE, (-42, -7), (-43, 8), (38, 8), (44, -8))
    crayon(BLUE, (-40, 8), (-39, 23), (22, 22), (26, 8))
    crayon(BLUE, (16, -23), (16, -8))
    crayon(ORANGE, (-40, 11), (-51, 12), (-43, 15), (-52, 18), (-40, 20))
    crayon(ORANGE, (29, 17), (43, 17), (48, 20), (43, 24), (29, 24), (29, 17))
    crayon(RED, (33, -14), (33, 16), (31, 13), (33, 16), (35, 13))
    crayon(RED, (13, -14), (19, -9), width=0.9)
    crayon(RED, (19, -14), (13, -9), width=0.9)
    for x, y in ((-31, -8), (16, 8)):
        crayon(WOOD, *((x + 3 * ((step + 1) // 2 % 2), y + 2.4 * (step // 2)) for step in range(13)), width=0.35)
    for x in (-39, -35, -24, -20):
        crayon(LEAF, (x, 7), (x, 2))
        loop(ORANGE, x, 1, 1.1)
    for x in (-35, -29, -23, -17):
        crayon(TEAL, (x, 21), (x, 13), (x + 4, 13), (x + 4, 21), (x, 21), width=0.35)
        loop(TEAL, x + 2, 15.5, 1)
    for colour, x, y, tall in ((BLUE, 25, -9, 9), (TEAL, -12, 7, 10), (RED, -2, 7, 6), (OCHRE, 4, 7, 6)):
        person(colour, x, y, tall)
    crayon(ORANGE, (1, -15), (3, -11), (3, -8.5), (3, -11), (7, -11), (7, -8.5), (7, -11), width=0.8)
    loop(ORANGE, 9, -12.5, 1.5)
    crayon(ORANGE, (7.7, -13.5), (7.8, -16), (9, -14), (10.2, -16), (10.3, -13.5), width=0.35)
    for x, y in ((-47, -27), (-12, -29), (42, -26), (50, 4), (4, 29)):
        crayon(OCHRE, *((x + dx, y + dy) for dx, dy in (polar(2.4, 144 * a) for a in range(6))), width=0.3)
    return pen


def save(name: str, pen: Pen) -> None:
    surface = pen.surface()
    image = Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA"))
    (folder := MAPS / "art").mkdir(exist_ok=True)
    image.save(folder / f"marigold-{name}.png", optimize=True)


def main() -> None:
    furnishings: tuple[Callable[[Deck], None], ...] = (top, living, cargo)
    for furnish in furnishings:
        furnish(deck := Deck())
        save(furnish.__name__, deck.pen)
    save("drawing", drawing())


if __name__ == "__main__":
    main()
