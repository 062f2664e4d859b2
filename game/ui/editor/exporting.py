"""The editor's way out: to paper, to another tabletop, to a friend."""

import os
from functools import lru_cache, partial
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect

from game.files.exporters.maps import Exported, export_map, floors_of
from game.files.exporters.options import FORMATS, HEX_PIXELS, PAPERS, ExportOptions, Format
from game.files.exporters.paper.tiling import MOST_SHEETS, tilings_of
from game.files.folders import slug
from game.model.table import LEAST_HEX_MM, MOST_HEX_MM
from game.ui.dialogs.chooser import FileChooser
from game.ui.editor.bench import Bench
from game.ui.kit import Choice, Dialog, Ui, add_icons, theme
from game.ui.kit.dialog import ChoiceDialog
from game.words import named, say, tr
from game.words.lengths import parse_mm, typed_mm

EXPORT_KEY = "ctrl+p"

add_icons({"printer": "M7 8V3.5H17V8 M7 17H3.5V8H20.5V17H17 M7 13.5H17V20.5H7Z"})


class ExportDialog(Dialog):
    """Of the map as it stands, saved or not."""

    size = (660, 530)

    def __init__(self, bench: Bench) -> None:
        self.app, self.scenario, self.rules, self.source = bench.app, bench.scenario, bench.rules, bench.document.path
        self.format: Format = "pdf"
        self.options = ExportOptions()
        self._hex = typed_mm(self.options.hex_mm)
        self._sheets = lru_cache(maxsize=8)(self._count_sheets)

    def title(self) -> str:
        return tr("export.title")

    def _count_sheets(self, options: ExportOptions) -> int:
        return sum(len(each.places) for each in tilings_of(floors_of(self.scenario, self.rules, options), options))

    def _verdict(self) -> tuple[str, str]:
        """What it will take, and why it cannot be done."""
        if self.format != "pdf":
            return "", ""
        if not LEAST_HEX_MM <= (parse_mm(self._hex) or 0) <= MOST_HEX_MM:
            return "", tr("export.bad_hex", least=LEAST_HEX_MM, most=MOST_HEX_MM)
        count = self._sheets(
            ExportOptions(self.options.secrets, self.options.deck, self.options.paper, self.options.hex_mm)
        )
        if count > MOST_SHEETS:
            return "", tr("export.too_many_sheets", count=count, most=MOST_SHEETS)
        return tr("export.sheet_count", count=count, paper=self.options.paper.capitalize()), ""

    def draw(self, ui: Ui, rect: Rect) -> None:
        sheets, why_not = self._verdict()
        if self.footer(ui, rect, tr("export.go"), why_not):
            self._ask_where()
        ui.paragraph(
            ui.inset(self.footer_rest, 0, 0 if why_not else 7),
            why_not or sheets,
            13,
            theme.WARNING if why_not else theme.ACCENT,
        )
        formats = [(kind, tr(f"export.as_{kind}")) for kind in dict.fromkeys(FORMATS.values())]
        self.format = ui.segmented("export.format", ui.cut_top(rect, 36, 10), self.format, formats)
        ui.paragraph(ui.cut_top(rect, 40, 8), tr(f"export.about_{self.format}"), 13, theme.MUTED)
        if self.format != "zip" and (decks := self.scenario.board.decks):
            choices = [(None, tr("export.all_decks")), *((n, named(deck.name)) for n, deck in enumerate(decks))]
            row = ui.form_row(rect, tr("export.deck"))
            self.options = replace(self.options, deck=ui.dropdown("export.deck", row, self.options.deck, choices))
        if self.format == "pdf":
            self._draw_paper(ui, rect)
        elif self.format != "zip":
            row = ui.cut_left(ui.form_row(rect, tr("export.pixels")), 130)
            pixels = ui.stepper("export.pixels", row, self.options.hex_pixels, HEX_PIXELS.least, HEX_PIXELS.most, 10)
            self.options = replace(self.options, hex_pixels=pixels)
        self._switch(ui, rect, "secrets")
        warning = tr("export.has_secrets" if self.options.secrets else "export.no_secrets")
        ui.paragraph(rect, warning, 13, theme.WARNING if self.options.secrets else theme.MUTED)

    def _draw_paper(self, ui: Ui, rect: Rect) -> None:
        papers = [(paper, paper.capitalize()) for paper in PAPERS]
        paper = ui.segmented("export.paper", ui.form_row(rect, tr("export.paper")), self.options.paper, papers)
        row = ui.form_row(rect, tr("export.hex"))
        self._hex = ui.text_field("export.hex", ui.cut_left(row, 110), self._hex, limit=20)
        ui.label(row, tr("export.hex_unit"), 13, theme.MUTED)
        self.options = replace(self.options, paper=paper, hex_mm=parse_mm(self._hex) or 0)
        if self.scenario.board.backdrops:
            self._switch(ui, rect, "backdrop")
        self._switch(ui, rect, "party")
        self._switch(ui, rect, "plan")

    def _switch(self, ui: Ui, rect: Rect, name: str) -> None:
        row, text = ui.cut_top(rect, 28, 4), tr(f"export.with_{name}")
        self.options = replace(
            self.options, **{name: ui.toggle(f"export.{name}", row, text, getattr(self.options, name))}
        )

    def _ask_where(self) -> None:
        suffixes = [suffix for suffix, kind in FORMATS.items() if kind == self.format]
        name = slug(named(self.scenario.name)) + suffixes[0]
        self.app.open(FileChooser(self.app, self.title(), self._make, suffixes=suffixes, save_as=name))

    def _make(self, path: Path) -> None:
        make = partial(export_map, self.scenario, self.rules, path, self.options, self.source)
        self.app.work(make, partial(self._made, path), title=tr("export.working"))

    def _made(self, chosen: Path, exported: Exported) -> None:
        """The chooser has asked about the file that was chosen, but not about those of the decks."""
        if taken := tuple(path.name for path in exported.files if path != chosen and os.path.lexists(path)):
            question = tr("export.replace", files=taken)
            self.app.confirm(self.title(), question, tr("editor.overwrite"), partial(self._write, exported))
        else:
            self._write(exported)

    def _write(self, exported: Exported) -> None:
        exported.write()
        self.close()
        files = "\n".join(map(str, exported.files))
        first = next(iter(exported.files))
        way, shown = ("open_pdf", first) if self.format == "pdf" else ("open_folder", first.parent)
        choices = [
            Choice("export.open", tr(f"export.{way}"), partial(self._open, shown)),
            Choice("dialog.ok", tr("kit.ok"), style="primary"),
        ]
        self.app.open(ChoiceDialog(tr("export.done"), "\n\n".join((files, *map(say, exported.notes))), choices, "good"))

    def _open(self, path: Path) -> None:
        self.app.open_in_browser(path, str(path))
