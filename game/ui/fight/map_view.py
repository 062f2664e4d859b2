"""The map on the fight's screen: its picture, layer by layer, and what the mouse does on it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pygame import Rect

from game.draw.fog import FogPainter
from game.draw.painter import BoardPainter
from game.draw.palette import TEXT
from game.draw.tokens import Crowd, draw_token
from game.grid.hexes import Hex
from game.ui.fight.effects import paint_effects
from game.ui.fight.intent import Intent
from game.ui.fight.overlays import paint_intent, paint_reach, paint_targets
from game.ui.kit import Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer

if TYPE_CHECKING:
    from game.ui.fight.screen import FightScreen


class MapView:
    def __init__(self, screen: FightScreen) -> None:
        self.screen = screen
        self.play = screen.play
        self.pane = screen.pane
        self.shows_names = False
        self.hovered: Hex | None = None
        self._acted_on: object = None  # the hex last clicked, and for whom
        self._painter = BoardPainter()
        self._fog = FogPainter()
        self._crowd: Crowd | None = None

    def draw(self, ui: Ui, rect: Rect) -> None:
        screen = self.screen
        grabbed = screen.tool.drags if screen.tool else any(plugin.grabs(ui) for plugin in screen.active_plugins)
        pointer = self.pane.update(ui, rect, self.play.fight.board.grid, left_pans=not grabbed)
        self.hovered = pointer.hex
        self._point(ui, pointer)
        pointed_through = self.pane.camera
        screen.camera_work.update(ui)
        if self.pane.camera != pointed_through:
            ui.animate()  # another hex may now be under the mouse
        if ui.painting:
            with ui.clipped(self.pane.rect):
                self._paint(ui, self.marks(ui))

    def marks(self, ui: Ui) -> Marks:
        return Marks(ui.surface.subsurface(self.pane.rect.clip(ui.surface.get_rect())), self.pane.camera, ui.scale)

    def _point(self, ui: Ui, pointer: Pointer) -> None:
        screen, play = self.screen, self.play
        if pointer.right_clicked:
            self._right_click(ui, pointer)
        taken = screen.tool is not None or any(plugin.pointer(ui, pointer) for plugin in screen.active_plugins)
        if screen.tool:
            screen.tool.pointer(ui, pointer)
        # The second half of a double click would act for whoever plays next.
        if pointer.hex and pointer.clicked and not (taken or pointer.double):
            aimed = pointer.hex, play.actor and play.actor.id
            play.click(pointer.hex, pointer.point)
            self._acted_on = None if play.notice else aimed
        if ui.painting:
            free = not (taken or pointer.dragging or play.timeline.playing)
            play.intent = self._intent(ui, pointer) if free else None

    def _intent(self, ui: Ui, pointer: Pointer) -> Intent | None:
        if target := self.screen.targets.chosen(ui):
            return self.play.intent_at(target.at)
        # Until the mouse leaves what it has just clicked, the map shows what is left to do rather than a refusal.
        if (pointer.hex, self.play.actor and self.play.actor.id) != self._acted_on:
            self._acted_on = None
        intent = self.play.intent_at(pointer.hex, pointer.point) if pointer.hex else None
        return None if intent and intent.refusal and self._acted_on else intent

    def _right_click(self, ui: Ui, pointer: Pointer) -> None:
        if not self.screen.step_back():
            ui.menu([item for plugin in self.screen.active_plugins for item in (*plugin.map_menu(pointer), None)])

    def _paint(self, ui: Ui, marks: Marks) -> None:
        screen, play, view = self.screen, self.play, self.play.view
        offering = not (screen.tool or play.timeline.playing or (play.intent and play.intent.preview))

        def on_the_floor() -> None:
            for plugin in screen.active_plugins:
                plugin.paint_under(ui)
            if offering:
                paint_reach(marks, play.options())
            self._fog.paint(marks.surface, view, marks.camera)

        ground = view
        for plugin in screen.active_plugins:
            ground = plugin.ground(ground)
        if not self._painter.draw(
            marks.surface, ground, marks.camera, names=self.shows_names, hurry=True, under_walls=on_the_floor
        ):
            ui.animate()
        for plugin in screen.active_plugins:
            plugin.paint_on_walls(marks)
        with marks.under_tokens():
            if offering:
                paint_targets(marks, play.options())
            if play.intent:
                paint_intent(marks, play.options(), play.intent)
            self._paint_tokens(marks)
        paint_effects(marks, play.timeline, view)
        for plugin in screen.active_plugins:
            plugin.paint_over(ui)
        if screen.tool:
            screen.tool.paint(ui)

    def _paint_tokens(self, marks: Marks) -> None:
        play, camera = self.play, marks.camera
        view, timeline = play.view, play.timeline
        selected = play.actor if view.fight.phase != "fighting" and not timeline.playing else None
        for marked in (selected, view.fight.find(self.screen.pointed_at)):
            if marked:
                marks.outline(marked.hexes(camera.grid), TEXT)
        moving = {beat.event.token for beat in timeline.beats} if timeline.playing else set()
        late = [token for token in view.fight.tokens if token.id in moving] + timeline.leaving(view.fight)
        if self._crowd is None or not self._crowd.is_for(view, camera.spacing):
            self._crowd = Crowd(view, camera.spacing)
        self._crowd.draw(marks.surface, camera, skip=[token.id for token in late])
        for token in late:
            place = timeline.place(token, camera.grid) or camera.grid.centre(token.at)
            draw_token(marks.surface, view, timeline.state(token), camera.pixel(place), camera.spacing)
