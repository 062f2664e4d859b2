"""One frame of the table. All that it is given has been through the players' filter."""

from contextlib import AbstractContextManager, nullcontext
from typing import Protocol

import pygame
from pygame import Rect, Surface

from game.draw.camera import Camera
from game.draw.decks import kept_to_deck
from game.draw.drawings import draw_drawings
from game.draw.handouts import draw_handout
from game.draw.labels import Labels
from game.draw.palette import GOLD, INK
from game.draw.picture import map_camera
from game.draw.placing import URGENT, Tag
from game.draw.table.edging import lay_plates
from game.draw.table.errands import draw_errand, path_of
from game.draw.table.news import blasted_in, harms_in, trails_in
from game.draw.table.pointers import draw_blast, draw_impact, draw_ping, draw_trail, keep_off_trail, label_harms
from game.draw.table.rim import Laid
from game.draw.table.scene import TableScene
from game.draw.table.still import FoggedPainter
from game.draw.text import render_tag
from game.draw.tokens import draw_tokens
from game.words import tr


class OptionsPainter(Protocol):
    """Draws what the players may do next."""

    @property
    def labels(self) -> Labels: ...

    def on_floor(self) -> None: ...

    def round_tokens(self) -> AbstractContextManager[None]: ...


def shown_camera(camera: Camera, overview: bool) -> Camera:
    return map_camera(camera.grid, camera.size) if overview else camera


def frame_on(camera: Camera, table: Camera) -> Rect:
    """Where the table's picture lies in another view of the same map."""
    (left, top), (right, bottom) = (camera.pixel(table.point_at(corner)) for corner in ((0, 0), table.size))
    return Rect(round(left), round(top), round(right - left), round(bottom - top))


class TablePainter:
    def __init__(self, ground: FoggedPainter | None = None) -> None:
        self._ground = ground or FoggedPainter()
        self.plates: list[Laid] = []  # those of the last frame

    def draw(self, surface: Surface, scene: TableScene, choices: OptionsPainter | None = None) -> None:
        self.plates = [] if scene.props.shown else lay_plates(scene)
        if scene.props.shown:
            draw_handout(surface, scene.props.shown, scene.props.facing)
            return
        view, camera = scene.view, shown_camera(scene.camera, scene.overview)
        # In the overview the figures stand on other hexes, so the tokens are drawn whole.
        miniatures = frozenset() if scene.overview else scene.miniatures

        labels = choices.labels if choices else Labels(camera)

        def on_floor() -> None:
            if choices:
                choices.on_floor()
            draw_blast(surface, camera, blasted_in(scene.told))

        self._ground.draw(surface, view, camera, on_floor)
        trails = [
            (trail, token)
            for trail in trails_in(scene.told)
            if (token := view.fight.find(trail.token)) and token.at == trail.path[-1]
            if (trail.thrown or token.id in miniatures) and camera.on_deck(token.at)
        ]
        with kept_to_deck(surface, camera):
            draw_drawings(surface, camera, scene.props.drawings)
        with kept_to_deck(surface, camera), choices.round_tokens() if choices else nullcontext():
            for trail, token in trails:
                if all(errand.token.id != token.id for errand in scene.errands):
                    draw_trail(surface, camera, trail, token)
            for errand in scene.errands:
                draw_errand(surface, labels, errand, path_of(errand, trails_in(scene.told)))
            draw_tokens(surface, view, camera, rings=miniatures, labels=labels)
        for trail, _ in trails:
            draw_impact(surface, camera, trail)
            keep_off_trail(labels, trail)
        harms = [(token, harm) for victim, harm in harms_in(scene.told).items() if (token := view.fight.find(victim))]
        label_harms(labels, harms, [trail for trail, _ in trails])
        for plate in self.plates:
            labels.keep_clear(plate.rect)
        if scene.overview:
            _mark_overview(surface, scene, labels)
        labels.draw(surface)
        surface.fblits([(plate.sprite, plate.rect) for plate in self.plates])
        for cell, age in scene.pings:
            if camera.on_deck(cell):
                draw_ping(surface, camera, cell, age)


def _mark_overview(surface: Surface, scene: TableScene, labels: Labels) -> None:
    size, width = round(min(surface.get_size()) / 34), surface.get_width()
    pygame.draw.rect(surface, GOLD, frame_on(labels.camera, scene.camera), max(2, round(size / 10)))
    text = tr("table.overview_note")
    labels.add(
        Tag(labels.disc((width / 2, size * 1.25)), (render_tag(text, size, INK, GOLD),), text, URGENT, "on", 7.5)
    )
