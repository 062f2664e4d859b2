"""The game master's hold on the board: the rail's tools, and the menu of a hex."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.engine.commands import SetTerrain
from game.grid.hexes import Hex
from game.model.token import Token
from game.session.intent import door_at
from game.ui.cast.picker import CastPicker
from game.ui.fight.desk import Desk
from game.ui.fight.plugin import FightPlugin
from game.ui.fight.tools import bar, dressing, fittings
from game.ui.fight.tools.base import RulingTool
from game.ui.fight.tools.building import Builder, Filler, Wrecker, breach_in, removal_of, terrain_name, wall_near
from game.ui.fight.tools.harm import Blast, Harm, PinnedBlast
from game.ui.fight.tools.placing import Arrivals, arrival
from game.ui.kit import MenuItem, Ui
from game.ui.mapview.pane import Pointer
from game.words import capitalised, named, tr

Items = list[MenuItem | None]


class Stagehand(FightPlugin):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._charge = Harm("2d6")
        self._side: str | None = None  # of the last tokens added

    def rail(self, ui: Ui, rect: Rect) -> None:
        desk = self.desk

        def tool(
            name: str, icon: str, kind: type[RulingTool], take: Callable[[], object] | None, key: str = ""
        ) -> None:
            lit, text, tip = isinstance(desk.tool, kind), tr(f"rulings.rail_{name}"), tr(f"rulings.rail_{name}_tip")
            if not bar.rail_button(ui, rect, f"gm.rail.{name}", text, icon, tip, key, lit):
                return
            if lit or take is None:
                desk.use(None if lit else kind(desk))
            else:
                take()

        tool("add", "user", Arrivals, partial(self._pick, lambda tokens: desk.use(Arrivals(desk, tokens))), "q")
        tool("blast", "blast", Blast, self._take_charge, "x")
        tool("wall", "bricks", Builder, None, "w")
        tool("terrain", "box", Filler, None)
        tool("hazard", "flame", dressing.HazardBrush, None)
        tool("erase", "eraser", Wrecker, None)
        tool("door", "door", fittings.Locksmith, None)
        if bar.rail_button(ui, rect, "gm.rail.light", tr("rulings.rail_light"), "lamp", tr("rulings.rail_light_tip")):
            ui.menu([*dressing.new_lights(desk), None, *fittings.all_lights(self.play)], bar.beside(ui, rect))

    def _take_charge(self, cell: Hex | None = None) -> None:
        self.desk.use(PinnedBlast(self.desk, self._charge, cell) if cell else Blast(self.desk, self._charge))
        self.app.ui.focus("gm.harm.damage")

    def _pick(self, then: Callable[[tuple[Token, ...]], object]) -> None:
        def chosen(tokens: tuple[Token, ...]) -> None:
            self._side = tokens[0].side
            then(tokens)

        fight = self.play.fight
        side = self._side or next((side for side in fight.sides if side != fight.players), None)
        taken = [token.name for token in fight.tokens]
        self.app.open(CastPicker(self.app, fight.colour_order, chosen, side=side, players=fight.players, taken=taken))

    def map_menu(self, pointer: Pointer) -> Items:
        cell, near = pointer.hex, [*fittings.mend_items(self.play, pointer), *self._wall_items(pointer)]
        if cell is None:
            return near
        items = [*near, None, *self._hex_items(cell)]
        if self.play.fight.token_at(cell):
            return [MenuItem("gm.hex", tr("rulings.hex", hex=cell.name), icon="grid", items=items)]
        return items

    def _wall_items(self, pointer: Pointer) -> Items:
        play = self.play
        door, found = pointer.point and door_at(play.fight, pointer.point), wall_near(play.fight, pointer.point)
        items = fittings.door_items(play, door) if door else []
        items += fittings.lift_items(play, pointer.hex)
        if found and pointer.point:
            kind, breach = named(found[0].kind), breach_in(play.fight, *found, pointer.point)
            if breach:
                cut = partial(play.submit, removal_of(*found, breach))
                items.append(MenuItem("gm.breach", tr("rulings.breach", what=kind), cut, "blast"))
            text = tr("rulings.remove_stretch" if breach else "rulings.take_away", what=kind)
            items.append(MenuItem("gm.remove_wall", text, partial(play.submit, removal_of(*found)), "eraser"))
        return items

    def _hex_items(self, cell: Hex) -> Items:
        play, desk = self.play, self.desk

        def add(hidden: bool) -> None:
            self._pick(lambda tokens: play.submit(arrival(tokens, cell, hidden)))

        def build(kind: str) -> None:
            desk.use(Builder(desk, kind))

        walls = [
            MenuItem(f"gm.build.{kind.name}", capitalised(named(kind.name)), partial(build, kind.name))
            for kind in play.fight.rules.walls
        ]
        return [
            *(fittings.lamp_item(play, lamp) for lamp in play.fight.board.lamps if lamp.at == cell),
            None,
            MenuItem("gm.add", tr("rulings.add_here"), partial(add, False), "user"),
            MenuItem("gm.add_hidden", tr("rulings.add_hidden_here"), partial(add, True), "eye_off"),
            MenuItem("gm.blast", tr("rulings.set_off"), partial(self._take_charge, cell), "blast"),
            None,
            *self._terrain_items(cell),
            MenuItem("gm.build", tr("rulings.build"), icon="bricks", items=walls),
            *dressing.dressing_of(desk, cell),
            None,
            *fittings.light_at(play, cell),
        ]

    def _terrain_items(self, cell: Hex) -> Items:
        def fill(kind: str | None) -> Callable[[], object]:
            return partial(self.play.submit, SetTerrain(frozenset({cell}), kind))

        now = terrain_name(self.play.fight, cell)
        others = [kind.name for kind in self.play.fight.rules.terrain if kind.name != now]
        kinds = [MenuItem(f"gm.fill.{kind}", capitalised(named(kind)), fill(kind)) for kind in others]
        items: Items = [MenuItem("gm.fill", tr("rulings.fill"), icon="box", items=kinds)]
        if now:
            items.insert(0, MenuItem("gm.clear", tr("rulings.take_away", what=named(now)), fill(None), "eraser"))
        return items

    def controls(self) -> list[tuple[str, str]]:
        return [
            ("q", tr("rulings.rail_add_tip")),
            ("x", tr("rulings.rail_blast_tip")),
            ("w", tr("rulings.rail_wall_tip")),
        ]
