"""The tool that selects tokens, gives them orders, and draws their area or their route."""

from collections.abc import Callable, Iterable
from typing import Literal

from msgspec.structs import replace
from pygame import Rect

from game.draw.palette import DANGER, SECRET, WHITE
from game.editing.orders import with_route
from game.editing.painting import block, centred_in
from game.engine.alerts import with_groups
from game.grid.hexes import Hex
from game.model.duty import AREA_ORDERS, ROUTE_ORDERS
from game.model.token import Token
from game.space.geometry import hex_at
from game.ui.kit import Ui, add_icons, circle, theme
from game.ui.mapview.host import MapHost
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.tool import Tool
from game.ui.mapview.traces import trace_box
from game.ui.mapview.widgets import remark
from game.ui.orders.form import Edit, group_field, orders_field
from game.words import named, tr

Ground = Literal["area", "route"]

add_icons({"route": circle(5, 18, 2.3) + "M7.3 18H14C19 18 19 12 14 12H10C5 12 5 6 10 6H20 M17 3L20 6L17 9"})


class OrdersTool(Tool):
    """Each gesture hands the tokens that it changed to `submit` once, so that one undo takes it back."""

    id, icon, key, drags = "orders", "route", "g", True

    def __init__(self, host: MapHost, submit: Callable[[tuple[Token, ...]], object]) -> None:
        self.host, self._submit = host, submit
        self.ids: frozenset[int] = frozenset()
        self._draws = False

    def select(self, ids: Iterable[int]) -> None:
        self.ids, self._draws = frozenset(ids), False

    @property
    def tokens(self) -> list[Token]:
        return [token for token in self.host.fight.tokens if token.id in self.ids]

    @property
    def _ground(self) -> Ground | None:
        """What the orders of all the selected tokens call for."""
        given = {token.orders for token in self.tokens}
        if given and given.issubset(AREA_ORDERS):
            return "area"
        return "route" if given and given.issubset(ROUTE_ORDERS) else None

    @property
    def _drawing(self) -> Ground | None:
        return self._ground if self._draws else None

    def name(self) -> str:
        return tr("orders.title")

    def hint(self) -> str:
        return tr(f"orders.hint_{self._drawing or 'select'}")

    def options(self, ui: Ui, area: Rect) -> None:
        if not (tokens := self.tokens):
            remark(ui, area, tr("orders.about"))
            return
        title = named(tokens[0].name) if len(tokens) == 1 else tr("rulings.selected", count=len(tokens))
        ui.label(ui.cut_top(area, 20, 6), title, colour=SECRET, bold=True, may_cut=True)
        group_field(self.host, ui, area, tokens, self._apply)
        if orders_field(ui, area, tokens, self._apply):
            self._draws = True
        if ground := self._ground:
            self._ground_buttons(ui, ui.cut_top(area, theme.ROW), ground)

    def _ground_buttons(self, ui: Ui, row: Rect, ground: Ground) -> None:
        why_not = "" if any(token.area or token.route for token in self.tokens) else tr("orders.nothing_drawn")
        place, tip = ui.cut_right(row, theme.ROW, 4), tr(f"orders.clear_{ground}")
        if ui.button("orders.clear", place, icon="delete", tip=tip, why_not=why_not):
            self._apply(lambda token: replace(token, area=frozenset(), route=()))
        if ui.button("orders.draw", row, tr(f"orders.draw_{ground}"), "edit", selected=self._draws):
            self._draws = not self._draws

    def _apply(self, edit: Edit) -> None:
        if changed := tuple(edited for token in self.tokens if (edited := edit(token)) != token):
            self._submit(changed)

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if not pointer.released or pointer.point is None or pointer.start_point is None:
            return
        under = self.host.fight.token_at(pointer.hex) if pointer.hex and pointer.clicked else None
        if self._drawing and (under is None or under.id in self.ids):
            (self._draw_area if self._drawing == "area" else self._draw_route)(pointer, ui.shift)
        elif not pointer.clicked:
            boxed = centred_in(self.host.grid, pointer.start_point, pointer.point)
            inside = {token.id for token in self.host.fight.tokens if token.at in boxed}
            self.select(self.ids | inside if ui.shift else inside)
        elif ui.shift:
            self.select(self.ids ^ {under.id} if under else self.ids)
        else:
            self._pick(under)

    def _pick(self, token: Token | None) -> None:
        """Its whole group first, and the token alone at a second click."""
        group = with_groups(self.host.fight, {token.id}) if token else frozenset()
        self.select({token.id} if token and group == self.ids else group)

    def _block(self, pointer: Pointer) -> set[Hex]:
        grid = self.host.grid
        if pointer.point is None:
            return set()
        return block(grid, hex_at(grid, pointer.start_point or pointer.point), hex_at(grid, pointer.point))

    def _draw_area(self, pointer: Pointer, erasing: bool) -> None:
        hexes = self._block(pointer)
        self._apply(lambda token: replace(token, area=token.area - hexes if erasing else token.area | hexes))

    def _draw_route(self, pointer: Pointer, erasing: bool) -> None:
        """A drag gives both of its ends, less a start on one of the tokens themselves."""
        from_a_token = any(token.at == pointer.start_hex for token in self.tokens)
        ends = [cell for cell in (None if from_a_token else pointer.start_hex, pointer.hex) if cell]
        if erasing:
            self._apply(lambda token: with_route(token, (cell for cell in token.route if cell not in ends)))
        else:
            self._apply(lambda token: with_route(token, (*token.route, *ends)))

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        tokens, colour = self.tokens, DANGER if ui.shift else WHITE
        for token in tokens:
            marks.outline(token.hexes(self.host.grid), SECRET, 1.2)
        if self._drawing == "area":
            marks.fill(hexes := self._block(pointer), colour, 40)
            marks.outline(hexes, colour, 0.7)
        elif self._drawing and pointer.hex:
            marks.outline([pointer.hex], colour, 0.7)
            last = pointer.start_hex or (tokens[0].at, *tokens[0].route)[-1]
            if last != pointer.hex and not ui.shift:
                marks.line(marks.camera.centre(last), marks.camera.centre(pointer.hex), colour, dashed=True)
        elif not self._drawing and pointer.dragging and pointer.start_point and pointer.point:
            trace_box(marks, pointer.start_point, pointer.point)
