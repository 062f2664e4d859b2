"""The game master's hand on the tokens: dragging them, gathering a group, and their menu."""

from functools import partial

from pygame import Rect

from game.draw.palette import SECRET
from game.engine.commands import AddTokens, PlaceTokens, RemoveTokens
from game.grid.hexes import Point
from game.model.token import Token
from game.ui.fight.desk import Desk
from game.ui.fight.plugin import FightPlugin
from game.ui.fight.tools import bar
from game.ui.fight.tools.base import Rehearsal, RulingTool
from game.ui.fight.tools.orders import FightOrders, orders_items
from game.ui.fight.tools.placing import paint_landing, shifted
from game.ui.fight.tools.token_menu import Habits, TokenMenu
from game.ui.kit import MenuItem, Ui, theme
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.traces import trace_box
from game.words import tr


class Hand(FightPlugin):
    """Drags and selects tokens. Nothing is played before the button is released, so the table never sees a drag."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.selected = desk.selected
        self._habits = Habits()
        self._held: int | None = None  # the token under the button
        self._boxing = False
        self._mouse = Pointer()
        self._rehearsal = Rehearsal()

    @property
    def group(self) -> list[Token]:
        return [token for token in self.play.fight.tokens if token.id in self.selected]

    def with_group(self, token: Token) -> list[Token]:
        """The token, then the rest of the selection if it is part of it."""
        others = [other for other in self.group if other.id != token.id] if token.id in self.selected else []
        return [token, *others]

    def gather(self, corner: Point, opposite: Point) -> None:
        (left, right), (top, bottom) = (sorted(ends) for ends in zip(corner, opposite, strict=True))
        for token in self.play.fight.tokens:
            x, y = self.play.fight.board.grid.centre(token.at)
            if left <= x <= right and top <= y <= bottom:
                self.selected.add(token.id)

    def deselect(self) -> None:
        self.selected.clear()

    def toggle_at(self, pointer: Pointer) -> None:
        if token := pointer.hex and self.play.fight.token_at(pointer.hex):
            self.selected ^= {token.id}

    def _under_the_mouse(self, ui: Ui) -> Token | None:
        cell = self.desk.pane.hex_under(ui.mouse)
        return self.play.fight.token_at(cell) if cell else None

    def hint(self) -> str:
        if self._held is not None and self._mouse.dragging:
            return tr("rulings.hint_drag")
        return tr("rulings.hint_selected") if self.selected else ""

    def grabs(self, ui: Ui) -> bool:
        return ui.shift or self._under_the_mouse(ui) is not None

    def pointer(self, ui: Ui, pointer: Pointer) -> bool:
        self._mouse = pointer
        if pointer.pressed:
            token = self._under_the_mouse(ui)
            self._boxing, self._held = ui.shift, token.id if token and not ui.shift else None
        taken = bool(self.selected) or ui.shift or self._boxing
        if pointer.released:
            self._release(pointer)
        if pointer.released or pointer.start_point is None or (pointer.dragging and ui.key("escape")):
            self._boxing, self._held = False, None
        return taken

    def _release(self, pointer: Pointer) -> None:
        if pointer.clicked and self._boxing:
            self.toggle_at(pointer)
        elif pointer.clicked:
            self.selected.clear()
        elif self._boxing and pointer.start_point and pointer.point:
            self.gather(pointer.start_point, pointer.point)
        elif command := self._drop(pointer):
            self.play.submit(command)

    def _drop(self, pointer: Pointer) -> PlaceTokens | None:
        token, start, end = self.play.fight.find(self._held), pointer.start_hex, pointer.hex
        if token is None or start is None or end is None or start == end:
            return None
        return shifted(self.play.fight.board.grid, self.with_group(token), start, end)

    def paint_over(self, ui: Ui, marks: Marks) -> None:
        mouse = self._mouse
        for token in self.group:
            marks.outline(token.hexes(marks.camera.grid), SECRET, 1.2)
        if self.desk.tool or not mouse.dragging:
            return
        if self._boxing and mouse.start_point and mouse.point:
            trace_box(marks, mouse.start_point, mouse.point)
        elif command := self._drop(mouse):
            paint_landing(marks, self.play.view, self._rehearsal, command)

    def rail(self, ui: Ui, rect: Rect) -> None:
        ui.box(rect.inflate(ui.px(4), 0), theme.PANEL, theme.mix(SECRET, theme.PANEL, 0.7), 6)
        head = ui.cut_top(rect, 26, 0)
        ui.label(head, tr("rulings.rail"), 12, SECRET, True, "center")
        ui.tooltip(head, tr("rulings.rail_tip"))
        lit = isinstance(self.desk.tool, Lasso)
        if bar.rail_button(ui, rect, "gm.group", tr("rulings.group"), "group", tr("rulings.group_tip"), lit=lit):
            self.desk.use(None if lit else Lasso(self))
        lit = isinstance(self.desk.tool, FightOrders)
        if bar.rail_button(ui, rect, "gm.rail.orders", tr("orders.title"), "route", tr("editor.does_orders"), lit=lit):
            self.desk.use(None if lit else FightOrders(self.desk, self.selected))
            self.deselect()

    def beside_map(self, ui: Ui, rect: Rect) -> None:
        if isinstance(self.desk.tool, FightOrders):
            self.desk.tool.draw_column(ui, rect)

    def panel(self, ui: Ui, rect: Rect) -> None:
        self.selected &= {token.id for token in self.group}
        if self.play.stance.mode != "auto":
            self.selected.clear()
        if self.desk.tool is None:
            self._read_keys(ui)
            if self.selected:
                self._draw_group(ui, rect)

    def _read_keys(self, ui: Ui) -> None:
        remove = ui.key("delete")
        if not (remove or ui.key("ctrl+d")):
            return
        pointed = self.play.fight.find(self.desk.pointed_at) or self._under_the_mouse(ui)
        tokens = self.group or ([pointed] if pointed else [])
        if not tokens:
            ui.toast(tr("rulings.point_at_a_token"), "info")
        elif remove:
            self.play.submit(RemoveTokens(tuple(token.id for token in tokens)))
        else:
            self.play.submit(AddTokens(tuple(tokens)))

    def _draw_group(self, ui: Ui, rect: Rect) -> None:
        if group := self.group:
            menu = partial(self.desk.open_token_menu, ui, group[0])
            pieces = [
                bar.words(ui, tr("rulings.selected", count=len(group)), strong=True),
                bar.button(ui, "gm.group.menu", tr("rulings.change"), menu, "edit"),
                bar.button(ui, "gm.group.clear", tr("rulings.deselect"), self.selected.clear, key="escape"),
            ]
            bar.draw_bar(ui, rect, pieces)

    def map_menu(self, pointer: Pointer) -> list[MenuItem | None]:
        token = self.play.fight.token_at(pointer.hex) if pointer.hex else None
        return self.token_menu(token) if token else []

    def token_menu(self, token: Token) -> list[MenuItem | None]:
        # The list may show a token as it was a moment ago, while an animation catches up.
        present = self.play.fight.find(token.id)
        if present is None:
            return []
        tokens = self.with_group(present)
        heading, *rest = TokenMenu(self.desk, tokens, self._habits, self.deselect).items()
        return [heading, *orders_items(self.desk, tokens), *rest]

    def controls(self) -> list[tuple[str, str]]:
        return [
            (tr("rulings.gesture_drag"), tr("rulings.does_drag")),
            (tr("rulings.gesture_shift"), tr("rulings.does_shift")),
            (tr("rulings.gesture_right"), tr("rulings.does_right")),
            ("ctrl+d", tr("rulings.does_copy")),
            ("delete", tr("rulings.does_remove")),
        ]


class Lasso(RulingTool):
    """Gathers a group without the keyboard."""

    drags = True

    def __init__(self, hand: Hand) -> None:
        super().__init__(hand.desk)
        self.hand = hand

    def hint(self) -> str:
        return tr("rulings.hint_group")

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if pointer.clicked:
            self.hand.toggle_at(pointer)
        elif pointer.released and pointer.start_point and pointer.point:
            self.hand.gather(pointer.start_point, pointer.point)
            if self.hand.selected:
                self.desk.use(None)

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        if pointer.dragging and pointer.start_point and pointer.point:
            trace_box(marks, pointer.start_point, pointer.point)
