"""The game master's panel for the table."""

from pygame import Rect

from game.engine.commands import SetFog
from game.system import is_mac, is_windows
from game.ui.fight.showing.plugin import Showing
from game.ui.kit import Ui, theme
from game.ui.kit.icons import add_icons, circle
from game.ui.mapview.tool import Tool
from game.ui.table.arranging import ArrangingDialog
from game.ui.table.calibrate import CalibrationDialog
from game.ui.table.company import Company
from game.ui.table.displays import displays
from game.ui.table.framing import ARROWS
from game.ui.table.remote import TableRemote
from game.ui.table.tools import FogBrush, Ping, PlaceFrame
from game.words import tr

_WIDTH, _HEADING, _TALL = 296, 20, 48
_BRUSH_RADII = (0, 1, 3)

add_icons(
    {
        "ping": f"{circle(12, 12, 1.5)} {circle(12, 12, 5)} {circle(12, 12, 9)}",
        "freeze": "M12 3L12 21 M4 7.5L20 16.5 M20 7.5L4 16.5 M9.5 4L12 6.5L14.5 4 M9.5 20L12 17.5L14.5 20",
        "blank": "M3 5L21 5L21 17L3 17L3 5 M8 21L16 21 M5 15L19 7",
    }
)


class TablePanel:
    def __init__(self, remote: TableRemote) -> None:
        self.remote = remote
        self.table = remote.table

    def draw(self, ui: Ui, free: Rect) -> None:
        box = ui.cut_right(free, _WIDTH, 0)
        ui.panel(box, theme.PANEL, None, 0)
        inner = ui.inset(box, 12, 10)
        head = ui.cut_top(inner, 28, 6)
        if ui.button("table.hide", ui.cut_right(head, 28), icon="close", style="flat", tip=tr("table.hide_panel")):
            self.remote.show_panel(False)
        ui.label(head, tr("table.panel_title"), theme.HEADING, bold=True)
        with ui.scroll("table.panel", inner) as area:
            for part in (self._window, self._picture, self._frame, self._fog, self._edges):
                part(ui, area)

    @property
    def _why_not(self) -> str:
        return tr("table.is_closed") if self.table.window is None else ""

    def _window(self, ui: Ui, area: Rect) -> None:
        table, row = self.table, ui.cut_top(area, theme.ROW, 6)
        full, tip = ui.cut_right(row, theme.ROW, 6), tr("table.full_screen")
        if ui.button("table.full", full, icon="fit", selected=table.full_screen, tip=tip, why_not=self._why_not):
            table.set_full_screen(not table.full_screen)
        present = {each.number: each for each in displays()}
        options = [
            (n, tr("table.display", number=n + 1, w=each.size[0], h=each.size[1])) for n, each in present.items()
        ]
        if (number := ui.dropdown("table.display", row, table.display.number, options)) != table.display.number:
            table.move_to(present.get(number, table.display))
        left, right = ui.columns(ui.cut_top(area, theme.ROW, 6), 2, 6)
        if table.window is None and ui.button("table.open", left, tr("table.open"), "screen", style="primary"):
            table.open()
        elif table.window is not None and ui.button("table.close", left, tr("table.close"), "close"):
            table.close()
        wanted = table.window is not None and not table.is_calibrated
        if ui.button("table.calibrate", right, tr("table.calibrate"), "ruler", style="primary" if wanted else "normal"):
            self.remote.app.open(CalibrationDialog(table))
        if wanted:
            ui.cut_paragraph(area, tr("table.uncalibrated"), theme.SMALL, theme.WARNING, gap=6)
        if len(present) == 1 and (is_mac() or is_windows()):
            # Neither lists a display that mirrors another, and on a Mac SDL lists them only as it starts.
            advice = tr("table.one_display_mac") if is_mac() else tr("table.one_display_windows")
            ui.cut_paragraph(area, advice, theme.SMALL, theme.MUTED, gap=6)

    def _picture(self, ui: Ui, area: Rect) -> None:
        remote, feed = self.remote, self.remote.feed
        cells = ui.columns(ui.cut_top(area, _TALL, 6), 4, 4)
        buttons = (
            ("blank", tr("table.blank"), tr("table.blank_tip"), "blank", self.table.blanked, remote.toggle_blank),
            ("freeze", tr("table.freeze"), tr("table.freeze_tip"), "freeze", feed.is_frozen, remote.toggle_freeze),
            (
                "overview",
                tr("table.overview"),
                tr("table.overview_tip"),
                "map",
                feed.overview,
                remote.toggle_overview,
            ),
            ("ping", tr("table.ping"), tr("table.ping_tip"), "ping", self._using(Ping), self._toggle_ping),
        )
        for cell, (name, text, tip, icon, on, action) in zip(cells, buttons, strict=True):
            if ui.button(f"table.{name}", cell, text, icon, selected=on, stacked=True, tip=tip, why_not=self._why_not):
                action()
        remote.desk.plugin(Showing).buttons(ui, ui.cut_top(area, theme.ROW, 6))

    def _using(self, kind: type[Tool]) -> bool:
        return isinstance(self.remote.desk.tool, kind)

    def _toggle_ping(self) -> None:
        self.remote.desk.use(None if self._using(Ping) else Ping(self.remote))

    def _frame(self, ui: Ui, area: Rect) -> None:
        ui.heading(ui.cut_top(area, _HEADING, 4), tr("table.frame"))
        row, tip = ui.cut_top(area, theme.ROW, 6), tr("table.shift_tip")
        for arrow in ARROWS:
            if ui.button(f"table.{arrow}", ui.cut_left(row, theme.ROW, 4), icon=arrow, tip=tip, why_not=self._why_not):
                self.remote.shift_frame(arrow)
        placing = self._using(PlaceFrame)
        if ui.button("table.place", row, tr("table.place"), "move", selected=placing, why_not=self._why_not):
            self.remote.desk.use(None if placing else PlaceFrame(self.remote))

    def _fog(self, ui: Ui, area: Rect) -> None:
        remote, enabled = self.remote, self.remote.play.fight.fog.enabled
        ui.heading(ui.cut_top(area, _HEADING, 2), tr("table.fog"))
        tool, row = remote.desk.tool, ui.cut_top(area, 28, 4)
        if ui.toggle("table.fog", row, tr("table.fog_on"), enabled, tip=tr("table.fog_tip")) != enabled:
            remote.play.submit(SetFog(not enabled))
        why_not = "" if enabled else tr("table.fog_is_off")
        brushes = (
            ("reveal", True, tr("table.reveal"), tr("table.reveal_hint")),
            ("cover", False, tr("table.cover"), tr("table.cover_hint")),
            ("erase", None, tr("table.erase"), tr("table.erase_hint")),
        )
        for cell, (name, reveal, text, tip) in zip(ui.columns(ui.cut_top(area, 30, 6), 3, 4), brushes, strict=True):
            using = isinstance(tool, FogBrush) and tool.reveal is reveal
            if ui.button(f"table.{name}", cell, text, selected=using, tip=tip, why_not=why_not):
                remote.desk.use(None if using else FogBrush(remote, reveal))
        if isinstance(tool, FogBrush):
            sizes = [(radius, str(2 * radius + 1)) for radius in _BRUSH_RADII]
            field = ui.form_row(area, tr("table.brush_width"), 140)
            remote.brush_radius = ui.segmented("table.brush", field, remote.brush_radius, sizes)

    def _edges(self, ui: Ui, area: Rect) -> None:
        ui.heading(ui.cut_top(area, _HEADING, 2), tr("table.players"))
        self._figures(ui, ui.cut_top(area, 30, 6))
        if ui.button("table.arrange", ui.cut_top(area, 30, 6), tr("seats.arrange"), "users"):
            self.remote.app.open(ArrangingDialog(self.table, self.remote.play.fight))
        company = self.remote.desk.plugin(Company)
        row, had = ui.cut_top(area, 28, 4), company.has_real_dice
        if ui.toggle("table.real_dice", row, tr("seats.real_dice"), had, tip=tr("seats.real_dice_tip")) != had:
            company.set_real_dice(not had)

    def _figures(self, ui: Ui, row: Rect) -> None:
        """None of the three is lit while the choice is made token by token."""
        settings, fight = self.table.settings, self.remote.play.fight
        having = {token.id for token in fight.tokens if settings.has_miniature(token, fight.players)}
        party = {token.id for token in fight.tokens if token.side == fight.players}
        plain = "none" if not settings.miniatures else "players" if settings.players_only else "all"
        meant = {"none": set(), "players": party, "all": {token.id for token in fight.tokens}}
        now, options = plain if meant[plain] == having else "", [(name, tr(f"seats.figures_{name}")) for name in meant]
        ui.label(ui.cut_left(row, 66, 2), tr("seats.figures"))
        if (chosen := ui.segmented("table.miniatures", row, now, options, tr("table.miniatures_tip"))) != now:
            self.table.change_settings(
                miniatures=chosen != "none", players_only=chosen == "players", side_miniatures={}, token_miniatures={}
            )
