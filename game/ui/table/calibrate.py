"""Guided calibration on the laptop, while the table shows the test pattern through each change."""

from typing import Any

from msgspec.structs import replace
from pygame import Rect

from game.draw.camera import MAX_SPACING
from game.draw.table.pattern import ruler_mm
from game.draw.table.projection import LEAST_SPACING
from game.model.table import INCH_MM, LEAST_HEX_MM, LEAST_SIDE_MM, MOST_HEX_MM, MOST_LIFT, MOST_SIDE_MM, WHOLE_PICTURE
from game.ui.kit import Dialog, Ui, theme
from game.ui.table.corner_pad import CornerPad
from game.ui.table.window import TableWindow
from game.words import tr
from game.words.lengths import parse_mm, typed_mm

_STEPS = ("corners", "scale", "picture")
_LABELS = 250
_RULER_NUDGE = 0.002


class CalibrationDialog(Dialog):
    size = (760, 500)

    def __init__(self, table: TableWindow) -> None:
        self.table = table
        self.step = _STEPS[0]
        self.pad = CornerPad()
        self._drafts: dict[str, str] = {}
        self._faults: dict[str, str] = {}
        table.open()
        table.trial = table.calibration

    def title(self) -> str:
        return tr("table.calibrate_title", number=self.table.display.number + 1)

    def close(self) -> None:
        super().close()
        self.table.trial = self.table.chosen_corner = None

    def _change(self, **changes: Any) -> None:
        self.table.trial = replace(self.table.calibration, **changes)

    def draw(self, ui: Ui, rect: Rect) -> None:
        if self.table.window is None:
            self.close()
            return
        last = self.step == _STEPS[-1]
        done = self.footer(ui, rect, tr("table.save") if last else tr("table.next"), self._objection(self.step))
        if self.is_closed:
            return
        spacing = round(self.table.projection.spacing, 1)
        ui.label(self.footer_rest, tr("table.spacing", pixels=spacing), colour=theme.MUTED)
        names = tr("table.step_corners"), tr("table.step_scale"), tr("table.step_picture")
        self.step = ui.tabs("calibrate.step", ui.cut_top(rect, 34, 12), self.step, [*zip(_STEPS, names, strict=True)])
        {"corners": self._corners, "scale": self._scale, "picture": self._picture}[self.step](ui, rect)
        self.table.chosen_corner = self.pad.chosen if self.step == "corners" else None
        if done and last:
            self._save()
        elif done:
            ui.focus(None)
            self.step = _STEPS[min(_STEPS.index(self.step) + 1, len(_STEPS) - 1)]

    def _save(self) -> None:
        table = self.table
        table.change_settings(calibrations={**table.settings.calibrations, table.display.key: table.calibration})
        self.close()
        table.app.toast(tr("table.calibrated"), "good")

    def _objection(self, step: str) -> str:
        calibration = self.table.calibration
        if step == "corners":
            return ""
        if self._faults:
            return next(iter(self._faults.values()))
        if calibration.corners != WHOLE_PICTURE and calibration.height_mm is None:
            return tr("table.height_needed")
        if not self.table.projection.drawable:
            return tr("table.spacing_out", least=LEAST_SPACING, most=MAX_SPACING)
        return ""

    def _corners(self, ui: Ui, rect: Rect) -> None:
        ui.cut_paragraph(rect, tr("table.corners_help"))
        row = ui.cut_bottom(rect, theme.ROW)
        corners = self.pad.draw(ui, rect, self.table.calibration.corners, self.table.projection.window)
        text = tr("table.corners_reset")
        if ui.button("calibrate.reset", ui.cut_right(row, ui.button_width(text, "refresh")), text, "refresh"):
            corners, self.pad.refused = WHOLE_PICTURE, False
            self._change(height_mm=None)
            self._forget_drafts()
        self._change(corners=corners)
        note = tr("table.corners_crossed") if self.pad.refused else tr("table.corners_keys")
        ui.label(row, note, theme.SMALL, theme.DANGER if self.pad.refused else theme.MUTED)

    def _scale(self, ui: Ui, rect: Rect) -> None:
        self._sides(ui, rect)
        ui.heading(ui.cut_top(rect, 26), tr("table.or_ruler"))
        self._ruler(ui, rect)
        ui.heading(ui.cut_top(rect, 26), tr("table.hexes"))
        self._hexes(ui, rect)
        ui.paragraph(rect, self._objection("scale"), colour=theme.WARNING)

    def _sides(self, ui: Ui, rect: Rect) -> None:
        """An ordinary window shows only a share of the display, and the calibration is the whole display's."""
        ui.cut_paragraph(rect, tr("table.scale_help"))
        projection, calibration = self.table.projection, self.table.calibration
        across, down = (part / whole for part, whole in zip(projection.window, projection.display, strict=True))
        field = ui.form_row(rect, tr("table.width"), _LABELS)
        bounds = LEAST_SIDE_MM * across, MOST_SIDE_MM * across
        if width := self._length(ui, "width", field, projection.width_mm, bounds):
            self._change(width_mm=_within_bounds(width / across))
        field = ui.form_row(rect, tr("table.height"), _LABELS)
        bounds = LEAST_SIDE_MM * down, MOST_SIDE_MM * down
        if height := self._length(ui, "height", field, calibration.height_mm and projection.height_mm, bounds):
            self._change(height_mm=_within_bounds(height / down))
        elif self._drafts.get("height") == "":
            self._change(height_mm=None)
            self._faults.pop("height", None)
        if calibration.corners == WHOLE_PICTURE:
            ui.label(field, tr("table.height_optional"), theme.SMALL, theme.MUTED)

    def _ruler(self, ui: Ui, rect: Rect) -> None:
        nominal = ruler_mm(self.table.projection)
        field = ui.form_row(rect, tr("table.ruler_measures", mm=nominal), _LABELS)
        draft = ui.text_field("calibrate.ruler", ui.cut_left(field, 110), self._drafts.get("ruler", ""), "mm", limit=16)
        self._drafts["ruler"], measured = draft, parse_mm(draft)
        why_not = "" if measured and 0.1 < measured / nominal < 10 else tr("table.ruler_needed")
        text = tr("table.ruler_apply")
        if ui.button("calibrate.ruler_apply", ui.cut_left(field, ui.button_width(text)), text, why_not=why_not):
            self._rescale((measured or nominal) / nominal)
        shorter, longer = ui.columns(field, 2)
        if ui.button("calibrate.shorter", shorter, tr("table.ruler_shorter"), "remove"):
            self._rescale(1 + _RULER_NUDGE)
        if ui.button("calibrate.longer", longer, tr("table.ruler_longer"), "add"):
            self._rescale(1 / (1 + _RULER_NUDGE))

    def _rescale(self, factor: float) -> None:
        """The picture is this much larger than it was thought to be."""
        width, height = self.table.calibration.width_mm, self.table.calibration.height_mm
        self._change(width_mm=_within_bounds(width * factor), height_mm=height and _within_bounds(height * factor))
        self._forget_drafts()

    def _forget_drafts(self) -> None:
        self._drafts.clear()
        self._faults.clear()

    def _hexes(self, ui: Ui, rect: Rect) -> None:
        field, size = ui.form_row(rect, tr("table.hex_size"), _LABELS), self.table.calibration.hex_mm
        if typed := self._length(ui, "hex", field, size, (LEAST_HEX_MM, MOST_HEX_MM)):
            self._change(hex_mm=typed)
        usual = [(INCH_MM, tr("table.one_inch")), (30.0, "30 mm"), (38.1, tr("table.inch_and_a_half"))]
        if (chosen := ui.segmented("calibrate.usual", field, size, usual)) != size:
            self._change(hex_mm=chosen)
            self._drafts.pop("hex", None)
            self._faults.pop("hex", None)

    def _length(self, ui: Ui, name: str, row: Rect, mm: float | None, bounds: tuple[float, float]) -> float | None:
        """A field cut off the left of `row`. Gives the length when a good one has just been typed."""
        before = self._drafts.get(name, typed_mm(mm) if mm else "")
        text = ui.text_field(f"calibrate.{name}", ui.cut_left(row, 110), before, "mm", name in self._faults, limit=16)
        if text == before:
            return None
        self._drafts[name], typed = text, parse_mm(text)
        if typed is None or not bounds[0] <= typed <= bounds[1]:
            self._faults[name] = tr("table.length_out", least=round(bounds[0]), most=round(bounds[1]))
            return None
        self._faults.pop(name, None)
        return typed

    def _picture(self, ui: Ui, rect: Rect) -> None:
        calibration = self.table.calibration
        ui.cut_paragraph(rect, tr("table.turn_help"), gap=12)
        field, options = ui.form_row(rect, tr("table.turn"), _LABELS), [(n, f"{90 * n}°") for n in range(4)]
        turns = ui.segmented("calibrate.turns", field, calibration.quarter_turns, options)
        field = ui.form_row(rect, tr("table.mirror"), _LABELS)
        mirrored = ui.toggle("calibrate.mirror", field, tr("table.mirror_help"), calibration.mirrored)
        ui.cut_top(rect, 12)
        ui.cut_paragraph(rect, tr("table.lift_help"), gap=12)
        field = ui.form_row(rect, tr("table.lift", percent=calibration.lift), _LABELS)
        lift = round(ui.slider("calibrate.lift", field, calibration.lift, 0, MOST_LIFT))
        self._change(quarter_turns=turns, mirrored=mirrored, lift=lift)
        ui.paragraph(rect, self._objection("picture"), colour=theme.WARNING)


def _within_bounds(mm: float) -> float:
    return float(min(max(mm, LEAST_SIDE_MM), MOST_SIDE_MM))
