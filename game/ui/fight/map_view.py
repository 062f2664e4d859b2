"""The map on the fight's screen: what only a fight paints on it, and what the mouse does on it."""

from game.draw.fog import FogPainter
from game.draw.palette import TEXT
from game.draw.tokens import Crowd
from game.knowledge.view import View
from game.session.intent import Intent
from game.ui.fight.deed_menu import DeedMenu
from game.ui.fight.desk import Desk
from game.ui.fight.effects import paint_effects
from game.ui.fight.overlays import ReachPainter, paint_intent, paint_targets
from game.ui.kit import Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.tool import Tool
from game.ui.mapview.view import MapView
from game.ui.orders.overlay import paint_orders


class FightMap(MapView):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.desk = desk
        self.play = desk.play
        self._acted_on: object = None  # the hex last clicked, and for whom
        self._deeds = DeedMenu(desk)
        self._hinted = Pointer()  # where to say what a right click offers
        self._reach = ReachPainter()
        self._fog = FogPainter()
        self._crowd: Crowd | None = None

    @property
    def tool(self) -> Tool | None:
        return self.desk.tool

    def left_pans(self, ui: Ui) -> bool:
        return not (self.tool.drags if self.tool else any(plugin.grabs(ui) for plugin in self.desk.active_plugins))

    def point(self, ui: Ui, pointer: Pointer) -> Pointer:
        self._point(ui, pointer)
        pointed_through = self.desk.pane.camera
        self.desk.camera_work.update(ui)
        if self.desk.pane.camera != pointed_through:
            ui.animate()  # another hex may now be under the mouse
        return pointer

    def _point(self, ui: Ui, pointer: Pointer) -> None:
        desk, play = self.desk, self.play
        if pointer.right_clicked:
            self._right_click(ui, pointer)
        taken = desk.tool is not None or any(plugin.pointer(ui, pointer) for plugin in desk.active_plugins)
        if desk.tool:
            desk.tool.follow(ui, pointer)
        # The second half of a double click would act for whoever plays next.
        if pointer.hex and pointer.clicked and not (taken or pointer.double):
            aimed = pointer.hex, play.actor and play.actor.id
            if play.intent_at(pointer.hex, pointer.point) is None and self._deeds.any_peaceful(pointer):
                self._deeds.open(ui, pointer, [])
            play.click(pointer.hex, pointer.point)
            self._acted_on = None if play.notice else aimed
        if ui.painting:
            free = not (taken or pointer.dragging or play.timeline.playing)
            play.intent = (
                self._watchers_attack() or self._deeds.previewed(ui) or (self._intent(ui, pointer) if free else None)
            )
            self._hinted = pointer if free and play.stance.mode == "auto" else Pointer()

    def _watchers_attack(self) -> Intent | None:
        asked = self.play.seat.asked
        return Intent(preview=asked.preview) if asked and asked.preview else None

    def _intent(self, ui: Ui, pointer: Pointer) -> Intent | None:
        if target := self.desk.targets.chosen(ui):
            return self.play.intent_at(target.at)
        # Until the mouse leaves what it has just clicked, the map shows what is left to do rather than a refusal.
        if (pointer.hex, self.play.actor and self.play.actor.id) != self._acted_on:
            self._acted_on = None
        intent = self.play.intent_at(pointer.hex, pointer.point) if pointer.hex else None
        return None if intent and intent.refusal and self._acted_on else intent

    def _right_click(self, ui: Ui, pointer: Pointer) -> None:
        if not (self.tool and self.tool.cancel()) and not self.desk.step_back():
            self._deeds.open(ui, pointer, self.plugins_menu(pointer))

    def shown(self, ui: Ui, pointer: Pointer) -> View:
        return self.play.view

    @property
    def _offering(self) -> bool:
        """Whether to show where the actor can go."""
        play = self.play
        return not (self.tool or play.timeline.playing or (play.intent and play.intent.preview))

    def paint_floor(self, marks: Marks, view: View) -> None:
        if self._offering:
            self._reach.paint(marks, self.play.options())
        self._fog.paint(marks.surface, view, marks.camera)

    def paint_tokens(self, marks: Marks, view: View) -> None:
        pointed_at = view.fight.find(self.desk.pointed_at)
        paint_orders(
            marks, view.fight, self.tool, self.desk.selected, pointed_at.at if pointed_at else self.desk.hovered
        )
        if not (self.tool or self.play.timeline.playing or self._watchers_attack()):
            paint_targets(marks, self.play.options())
        if self.play.intent:
            paint_intent(marks, self.play.options(), self.play.intent)
        self._deeds.paint_hint(marks, self._hinted)
        self._paint_tokens(marks)

    def paint_effects(self, marks: Marks, view: View) -> None:
        paint_effects(marks, self.play.timeline, view)

    def _paint_tokens(self, marks: Marks) -> None:
        play, camera = self.play, marks.camera
        view, timeline = play.view, play.timeline
        selected = play.options().body if view.fight.phase != "fighting" and not timeline.playing else None
        for marked in (selected, view.fight.find(self.desk.pointed_at)):
            if marked:
                marks.outline(marked.hexes(camera.grid), TEXT)
        moving = {beat.event.token for beat in timeline.beats} if timeline.playing else set()
        late = [token for token in view.fight.tokens if token.id in moving] + timeline.leaving(view.fight)
        letters = {key: letter for plugin in self.desk.active_plugins for key, letter in plugin.letters().items()}
        if self._crowd is None or not self._crowd.is_for(view, camera.spacing, letters):
            self._crowd = Crowd(view, camera.spacing, letters=letters)
        places = ((token, timeline.place(token, camera.grid) or camera.grid.centre(token.at)) for token in late)
        shown = {token.id: (timeline.state(token), camera.pixel(place)) for token, place in places}
        self._crowd.draw(marks.surface, marks.labels, shown)
