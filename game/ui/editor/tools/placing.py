"""Putting down tokens, lamps, labels and notes."""

from msgspec.structs import replace
from pygame import Rect

from game.draw.palette import DANGER, GOLD, SECRET, WHITE, faded
from game.draw.tokens import draw_ghost
from game.editing.things import added, things_at, with_thing
from game.files.formats.casts import bundled_cast
from game.grid.hexes import Hex
from game.model.board import Label, Lamp, Light
from game.model.message import HexfireError
from game.model.scenario import Scenario
from game.model.token import Token
from game.rules.crews import put_aboard
from game.rules.faults import why_no_room
from game.space.layout import layout_of
from game.ui.cast.library import Library
from game.ui.cast.picker import CastPicker
from game.ui.cast.sheet import draw_line, summary_of
from game.ui.cast.sides import HEROES, side_field, side_for, usual_sides
from game.ui.editor.bench import Bench
from game.ui.editor.things import LabelDialog, edit_label, edit_token, lamp_form, secrecy_choice
from game.ui.editor.tools.base import EditorTool
from game.ui.kit import Ui, theme
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.widgets import remark, section
from game.words import say, tr


class TokenTool(EditorTool):
    id, icon, key = "token", "user", "c"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.cast = bundled_cast().characters
        self.chosen = self.cast[0]
        self.side = self.chosen.side
        self.hidden = False
        self._own_side = False  # the user picked it, so the next character does not bring its own

    def taken_up(self) -> None:
        try:
            library = Library()
            self.cast = tuple(library.own_first(library.cast.characters))
            self.bench.document.note_sides(usual_sides(library.cast.characters))
        except HexfireError as error:
            self.bench.app.toast(say(error.message), "warning")
        self._choose(self.chosen)

    def fixed_options(self, ui: Ui, area: Rect) -> None:
        app, offered = self.bench.app, self._sides()
        side_field(app, ui, "token.side", ui.form_row(area, tr("editor.side"), 52), self.side, offered, self._pick_side)
        self.hidden = ui.toggle("token.hidden", ui.cut_top(area, 24), tr("editor.hidden"), self.hidden)
        if ui.button("token.browse", ui.cut_top(area, theme.ROW), tr("editor.browse_cast"), "search"):
            side = self.side if self._own_side else None
            players, present = self._players, self.bench.scenario.tokens
            app.open(CastPicker(app, offered, self._picked, side=side, players=players, present=present, copies=False))
        section(ui, area, tr("editor.cast"))

    def options(self, ui: Ui, area: Rect) -> None:
        sides = self._sides()
        for token in self.cast:
            row, chosen = ui.cut_top(area, 42, 1), token.name == self.chosen.name
            if ui.row(f"token.cast.{token.name}", row, chosen, tip=summary_of(token)).clicked and not chosen:
                self._choose(token)
            if ui.shows(row):
                draw_line(
                    ui, ui.inset(row, 4, 4), replace(token, side=self.side if chosen else self._side_for(token)), sides
                )
        ui.cut_top(area, theme.GAP, 0)

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if not pointer.released or pointer.hex is None:
            return
        if rider := self._rider(pointer.hex):
            self.bench.commit(added(self.bench.scenario, rider)[0])
        elif there := self._token_at(pointer.hex):
            edit_token(self.bench, there)
        elif reason := self._why_not(pointer.hex):
            ui.toast(reason, "warning")
        else:
            self.bench.commit(added(self.bench.scenario, self._token(pointer.hex))[0])

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        if pointer.hex is None:
            return
        if there := self._token_at(pointer.hex):
            marks.outline(there.hexes(marks.camera.grid), WHITE)
            if rider := self._rider(pointer.hex):
                marks.tag_above(there.at, tr("crew.click_to_seat", name=rider.mention), large=there.large)
            return
        token, camera = self._token(pointer.hex), marks.camera
        draw_ghost(marks.surface, marks.labels, self.bench.view, token, 0.7)
        if self._why_not(pointer.hex):
            marks.cross(camera.centre(token.at), DANGER)

    def _sides(self) -> list[str]:
        """The sides on offer, in the order that gives each the colour that it has, or would have next."""
        return list(dict.fromkeys([*self.bench.document.colours_for(self.bench.scenario), self.side]))

    @property
    def _players(self) -> str:
        """On a map that names no side, the first is taken for theirs, unless it is a usual foe's."""
        guess = self.bench.fight.players
        return self.bench.scenario.players or (HEROES if guess in usual_sides(self.cast) else guess)

    def _side_for(self, token: Token) -> str:
        return side_for(token, self.side if self._own_side else None, self._players, self.bench.scenario.tokens)

    def _choose(self, token: Token) -> None:
        side = self._side_for(token)
        self.chosen, self.side, self._own_side = token, side, self._own_side and side == self.side

    def _pick_side(self, side: str) -> None:
        self.side, self._own_side = side, side != side_for(self.chosen, None, self._players, self.bench.scenario.tokens)

    def _picked(self, tokens: tuple[Token, ...]) -> None:
        self.taken_up()
        self.chosen = next((token for token in self.cast if token.name == tokens[0].name), tokens[0])
        self._pick_side(tokens[0].side)

    def _token(self, cell: Hex) -> Token:
        return replace(self.chosen, at=cell, side=self.side, hidden=self.hidden or self.chosen.hidden)

    def _rider(self, cell: Hex) -> Token | None:
        """The chosen character in a free seat of the vehicle on that hex, if there is one."""
        return put_aboard(self.bench.scenario.tokens, self._token(cell), self._token_at(cell))

    def _token_at(self, cell: Hex) -> Token | None:
        return self.bench.view.fight.token_at(cell)

    def _why_not(self, cell: Hex) -> str:
        token, board = self._token(cell), self.bench.board
        if why_no_room(layout_of(board, self.bench.rules), token, cell) or any(
            map(self._token_at, token.hexes(board.grid))
        ):
            return tr("editor.no_room_large" if token.large else "editor.no_room", hex=cell.name)
        return ""


class LampTool(EditorTool):
    id, icon, key = "lamp", "lamp", "l"
    lamp = Lamp(0, Hex(0, 0), 1, 3)

    def options(self, ui: Ui, area: Rect) -> None:
        board = self.bench.board
        section(ui, area, tr("editor.lamp_reach"))
        self.lamp = lamp_form(ui, area, self.lamp)
        if self.bench.light == Light.BRIGHT and not board.zones:
            remark(ui, area, tr("editor.all_bright"))
            if ui.button("lamp.darken", ui.cut_top(area, theme.ROW), tr("editor.darken"), "shade"):
                self.bench.commit_light(Light.DARK)

    def outcome(self, ui: Ui, pointer: Pointer) -> Scenario | None:
        scenario = self.bench.scenario
        if pointer.hex is None or self._on_wall(pointer.hex):
            return None
        lamp = replace(self.lamp, at=pointer.hex)
        there = next((other for other in scenario.board.lamps if other.at == lamp.at), None)
        return with_thing(scenario, replace(lamp, id=there.id)) if there else added(scenario, lamp)[0]

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        if pointer.hex is None:
            return
        if self._on_wall(pointer.hex):
            marks.cross(marks.camera.centre(pointer.hex), DANGER)
            return
        for radius, alpha in ((self.lamp.dim, 90), (self.lamp.bright, 220)):
            marks.outline(marks.camera.grid.within(pointer.hex, radius), faded(GOLD, alpha), 0.5)

    def _on_wall(self, cell: Hex) -> bool:
        return not layout_of(self.bench.board, self.bench.rules).holds_blast(cell)


class LabelTool(EditorTool):
    id, icon, key = "label", "lettering", "x"
    secret = False

    def options(self, ui: Ui, area: Rect) -> None:
        self.secret = secrecy_choice(ui, ui.cut_top(area, theme.ROW), "label.kind", self.secret)
        remark(ui, area, tr("editor.note_is" if self.secret else "editor.label_is"))

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if not pointer.released or pointer.hex is None:
            return
        bench = self.bench
        labels = (thing for thing in things_at(bench.scenario, pointer.hex) if isinstance(thing, Label))
        if there := next((label for label in labels if label.secret == self.secret), None):
            edit_label(bench, there)
        else:
            label = Label(0, pointer.hex, "", self.secret)
            bench.app.open(
                LabelDialog(bench.app, label, lambda written: bench.commit(added(bench.scenario, written)[0]))
            )

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        marks.outline([pointer.hex] if pointer.hex else [], SECRET if self.secret else WHITE)
