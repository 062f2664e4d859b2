"""Where handouts and drawings are reached from, and how they show on the laptop."""

from pathlib import Path

from msgspec.structs import replace
from pygame import Rect

from game.draw.drawings import draw_drawings
from game.draw.handouts import draw_handout
from game.files.converting import PICTURE_SUFFIXES
from game.model.props import Handout
from game.model.table import Edge
from game.ui.dialogs.handouts import HANDOUTS_KEY, title_of
from game.ui.fight.desk import Desk
from game.ui.fight.plugin import FightPlugin
from game.ui.fight.showing.chalk import Chalk
from game.ui.fight.showing.dialog import ShowDialog, facings
from game.ui.fight.tools import bar
from game.ui.kit import MenuItem, Ui, theme
from game.ui.mapview.marks import Marks
from game.words import tr

_CHALK_KEY = "shift+d"
_FOOT = 52


class Showing(FightPlugin):
    """Whoever is at the keyboard may draw, or take a handout away. Only the game master's view lists the others."""

    gm_only = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.host = self.play.game_master
        self.chalk = Chalk(desk)

    @property
    def _has_table(self) -> bool:
        return any(companion.window is not None for companion in self.app.companions)

    def choose(self) -> ShowDialog | None:
        if not self.play.seat.is_game_master:
            self.app.toast(tr("handouts.from_gm_view"), "warning")
            return None
        self.app.open(dialog := ShowDialog(self.app, self.host, self._has_table, self.show))
        return dialog

    def show(self, handout: Handout, facing: Edge) -> None:
        self.host.set_props(replace(self.host.props, shown=handout, facing=facing))
        if not self._has_table:
            self.desk.show_players_view(True)

    def take_away(self) -> None:
        self.host.set_props(replace(self.host.props, shown=None))

    def toggle_chalk(self) -> None:
        self.desk.use(None if self.desk.tool is self.chalk else self.chalk)

    def _clear(self) -> None:
        """With the pen in hand afterwards, so that Ctrl+Z brings the drawings back and undoes no action."""
        self.desk.use(self.chalk)
        self.chalk.clear()

    def dropped(self, path: Path) -> bool:
        if path.suffix.lower() not in PICTURE_SUFFIXES:
            return False
        if dialog := self.choose():
            dialog.dropped(path)
        return True

    def items(self) -> list[MenuItem | None]:
        props, not_the_gm = self.host.props, "" if self.play.seat.is_game_master else tr("handouts.from_gm_view")
        items: list[MenuItem | None] = [
            MenuItem("showing.choose", tr("handouts.menu_show"), self.choose, "picture", HANDOUTS_KEY, not_the_gm),
            MenuItem("showing.draw", tr("handouts.menu_draw"), self.toggle_chalk, "edit", _CHALK_KEY),
        ]
        if props.drawings:
            items.append(MenuItem("showing.clear", tr("handouts.menu_clear"), self._clear, "eraser"))
        return items

    def game_menu(self) -> list[MenuItem | None]:
        return [MenuItem("showing.menu", tr("handouts.rail"), icon="picture", items=self.items())]

    def buttons(self, ui: Ui, row: Rect) -> None:
        """For the table's panel."""
        left, right = ui.columns(row, 2, 6)
        if ui.button("table.show", left, tr("handouts.rail"), "picture", tip=tr("handouts.help_show")):
            self.choose()
        drawing = self.desk.tool is self.chalk
        if ui.button("table.draw", right, tr("handouts.draw"), "edit", selected=drawing, tip=tr("handouts.help_draw")):
            self.toggle_chalk()

    def panel(self, ui: Ui, rect: Rect) -> None:
        if shown := self.host.props.shown:
            self._reminder(ui, rect, shown)
        if ui.key(HANDOUTS_KEY):
            self.choose()
        if ui.key(_CHALK_KEY):
            self.toggle_chalk()

    def _reminder(self, ui: Ui, area: Rect, shown: Handout) -> None:
        """The players see no map meanwhile, which the game master must not forget."""
        if not self.play.seat.is_game_master:
            return
        props = self.host.props

        def turn(rect: Rect) -> None:
            facing = ui.dropdown("showing.facing", rect, props.facing, facings(), tr("handouts.facing"))
            if facing != props.facing:
                self.host.set_props(replace(props, facing=facing))

        text = tr("handouts.on_table" if self._has_table else "handouts.in_view", name=title_of(shown))
        away = bar.button(ui, "showing.away", tr("handouts.take_away"), self.take_away, "close", HANDOUTS_KEY)
        bar.draw_bar(ui, area, [bar.words(ui, text, strong=True), *([(110, turn)] if self._has_table else []), away])

    def covers_screen(self, ui: Ui) -> bool:
        shown = self.play.seat.props.shown
        if shown is None or self.play.seat.is_game_master:
            return False
        area = ui.rect
        foot = ui.cut_bottom(area, _FOOT, 0)
        if ui.painting:
            draw_handout(ui.surface.subsurface(area), shown)
        ui.panel(foot, theme.BACKGROUND, None, 0)
        row, away, back = ui.inset(foot, 12, 10), tr("handouts.take_away"), tr("play.gm_view")
        place = ui.cut_right(row, ui.button_width(away, "close", "escape"))
        if ui.button("showing.away", place, away, "close", "escape", "primary") or ui.key(HANDOUTS_KEY):
            self.take_away()
        if ui.button("showing.as_gm", ui.cut_left(row, ui.button_width(back, "eye", "v")), back, "eye", "v"):
            self.desk.show_players_view(False)
        return True

    def paint_on_walls(self, marks: Marks) -> None:
        draw_drawings(marks.surface, marks.camera, self.play.seat.props.drawings)

    def controls(self) -> list[tuple[str, str]]:
        return [(HANDOUTS_KEY, tr("handouts.help_show")), (_CHALK_KEY, tr("handouts.help_draw"))]


class ShowingRail(FightPlugin):
    """Apart, as the players' view has no rail."""

    def rail(self, ui: Ui, rect: Rect) -> None:
        showing = self.desk.plugin(Showing)
        lit = self.desk.tool is showing.chalk
        if bar.rail_button(ui, rect, "gm.rail.show", tr("handouts.rail"), "picture", tr("handouts.rail_tip"), lit=lit):
            ui.menu(showing.items(), bar.beside(ui, rect))
