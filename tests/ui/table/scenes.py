"""A fight's feed with no window, and what its plates say."""

import pygame

from game.draw.table.banner import banners
from game.draw.table.frame import TablePainter
from game.draw.table.plates import Faces, Notes, Sum, Words
from game.draw.table.projection import Projection
from game.model.table import Calibration, TableSettings
from game.session.history import Seating, Session
from game.session.play import Play
from game.ui.table.feed import Feed
from tests.builders import H

SETTINGS = TableSettings()


class Table:
    def __init__(self, start, real_dice=(), bots=(), settings=SETTINGS, size=(640, 400), width_mm=420):
        self.session = start if isinstance(start, Session) else Session.of(start)
        self.session.seat(Seating(frozenset(real_dice), frozenset(bots)))
        self.play, self.settings = Play(self.session, lambda *_: None), settings
        self.feed = Feed(self.play, lambda: self.settings, H("F4"))
        self.projection = Projection(Calibration(width_mm), size)

    @property
    def scene(self):
        return self.feed.scene(self.projection, self.settings, 0.0)

    def plates(self):
        scene = self.scene
        return list(banners(scene.view, scene.edges, scene.told, scene.aiming, scene.errands))

    def said(self):
        return [[word for part in plate.parts for word in words_of(part) if word] for _, plate in self.plates()]

    def pixels(self):
        canvas = pygame.Surface(self.projection.canvas, depth=32)
        self.feed.draw(TablePainter(), canvas, self.projection, self.settings, 0.0)
        return pygame.image.tobytes(canvas, "RGB")


def words_of(part):
    match part:
        case Words():
            return part.caption, part.text
        case Sum():
            return (part.text,)
        case Faces():
            return ("".join(f"[{face or '?'}]" for face in part.faces),)
        case Notes():
            return *part.warnings, part.plain
