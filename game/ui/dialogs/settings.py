"""The settings page: the language, and the ruleset with its switches and its table of actions."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import asdict, replace
from pygame import Rect

from game.files.formats.rulesets import default_rules, read_rules, write_rules
from game.files.formats.settings import Settings, with_switches
from game.files.system_language import system_language
from game.model.ruleset import Ruleset
from game.ui.dialogs.action_table import draw_action_table
from game.ui.dialogs.chooser import FileChooser
from game.ui.kit import Dialog, Ui, theme
from game.ui.shell.base import Shell
from game.words import LANGUAGES, Language, language, set_language, tr


def rules_from(settings: Settings) -> Ruleset:
    return with_switches(read_rules(Path(settings.rules_file)) if settings.rules_file else default_rules(), settings)


def language_options() -> list[tuple[Language, str]]:
    return list(zip(LANGUAGES, (tr("settings.english"), tr("settings.french")), strict=True))


def choose_language(app: Shell, choice: Language | None) -> None:
    """None follows the system."""
    set_language(choice or system_language())
    app.change_settings(language=choice)


def _switches(rules: Ruleset) -> dict[str, bool]:
    return _readings(rules) | asdict(rules.optional)


def _readings(rules: Ruleset) -> dict[str, bool]:
    return {**asdict(rules.switches), "initiative_every_round": rules.rolls.initiative_every_round}


class SettingsDialog(Dialog):
    """Given `rules`, it changes those of one fight and leaves the settings' own alone."""

    size = (900, 640)

    def __init__(
        self, app: Shell, rules: Ruleset | None = None, on_rules: Callable[[Ruleset], object] | None = None
    ) -> None:
        self.app, self.on_rules = app, on_rules
        self.rules = self.rules_before = rules or app.rules
        self.in_fight = rules is not None
        self.file = "" if self.in_fight else str(app.rules_file or app.settings.rules_file)
        self._rules_as_read = self.rules
        self._took_ruleset = False
        self._page = "readings"

    def title(self) -> str:
        return tr("settings.title")

    def draw(self, ui: Ui, rect: Rect) -> None:
        done = self.footer(ui, rect, tr("kit.ok"))
        scope = tr("settings.for_this_run") if self.app.rules_file else tr("settings.for_new_fights")
        ui.paragraph(self.footer_rest, tr("settings.for_this_fight") if self.in_fight else scope, 12, theme.MUTED)
        self._language(ui, ui.form_row(rect, tr("settings.language"), 130))
        self._file(ui, ui.form_row(rect, tr("settings.ruleset"), 130))
        pages = [
            ("readings", tr("settings.readings")),
            ("actions", tr("settings.actions")),
            ("optional", tr("settings.optional")),
        ]
        self._page = ui.tabs("settings.page", ui.cut_top(rect, 30, 8), self._page, pages)
        if self._page == "readings":
            self._grid(ui, rect, _readings(self.rules))
        elif self._page == "optional":
            self._grid(ui, rect, asdict(self.rules.optional))
        elif (table := draw_action_table(ui, rect, self.rules.with_move)) != self.rules.with_move:
            self.rules = replace(self.rules, with_move=table)
        if done:
            self._apply()

    def _grid(self, ui: Ui, rect: Rect, switches: dict[str, bool]) -> None:
        cells = [cell for row in ui.rows(rect, 3) for cell in ui.columns(row, 2)]
        for cell, (name, on) in zip(cells, switches.items(), strict=False):
            self._switch(ui, cell, name, on)

    def _language(self, ui: Ui, row: Rect) -> None:
        options: list[tuple[str, str]] = [("system", tr("settings.system")), *language_options()]
        follows = self.app.settings.language is None and language() == system_language()
        current = "system" if follows else language()
        if (chosen := ui.segmented("settings.language", ui.cut_left(row, 400), current, options)) != current:
            choose_language(self.app, next((known for known in LANGUAGES if known == chosen), None))

    def _file(self, ui: Ui, row: Rect) -> None:
        if ui.button("settings.export", ui.cut_right(row, 32), icon="export", tip=tr("settings.export")):
            self.app.open(FileChooser(self.app, tr("settings.export"), self._export, save_as="rules.toml"))
        if ui.button("settings.reset", ui.cut_right(row, 32), icon="refresh", tip=tr("settings.reset")):
            self._take(default_rules(), "")
        text = tr("settings.choose_file")
        if ui.button("settings.file", ui.cut_right(row, ui.button_width(text, "folder")), text, "folder"):
            self.app.open(FileChooser(self.app, tr("settings.ruleset"), self._load))
        ui.box(row, theme.SUNKEN, theme.BORDER, 5)
        shown = Settings(switches=_switches(self.rules), with_move=asdict(self.rules.with_move))
        plain = with_switches(default_rules(), shown) == self.rules
        name = Path(self.file).name or (tr("settings.house_rules") if plain else tr("settings.own_rules"))
        ui.label(ui.inset(row, 9, 0), name, may_cut=True)
        ui.tooltip(row, self.file)

    def _load(self, path: Path) -> None:
        self._take(read_rules(path), str(path.absolute()))

    def _take(self, rules: Ruleset, file: str) -> None:
        self.rules, self._rules_as_read, self.file, self._took_ruleset = rules, rules, file, True

    def _export(self, path: Path) -> None:
        write_rules(path, self.rules)
        self.app.toast(tr("settings.exported", path=str(path)), "good")

    def _switch(self, ui: Ui, cell: Rect, name: str, on: bool) -> None:
        ui.box(cell, theme.mix(theme.PANEL, theme.RAISED, 0.5), theme.BORDER, 6)
        cell = ui.inset(cell, 12, 8)
        if ui.toggle(f"settings.{name}", ui.cut_top(cell, 26, 4), tr(f"settings.{name}"), on) != on:
            self.rules = with_switches(self.rules, Settings(switches={name: not on}))
        for state, label, text in ((False, tr("settings.off"), "off"), (True, tr("settings.on"), "on")):
            colour, words = theme.TEXT if state == on else theme.FAINT, cell.copy()
            ui.label(
                ui.cut_top(ui.cut_left(words, 36, 5), 17), label, 12, theme.ACCENT if state == on else colour, True
            )
            ui.cut_top(cell, ui.units(ui.paragraph(words, tr(f"settings.{name}_{text}"), 12, colour)), 4)

    def _keep_changes(self) -> None:
        """Only what was changed here: the rest may since have been set in another window, or in the ruleset's file."""
        flipped = dict(_switches(self.rules).items() - _switches(self._rules_as_read).items())
        costs = dict(asdict(self.rules.with_move).items() - asdict(self._rules_as_read.with_move).items())
        kept = self.app.settings
        if self._took_ruleset:
            self.app.change_settings(rules_file=self.file, switches=flipped, with_move=costs)
        elif flipped or costs:
            self.app.change_settings(switches=kept.switches | flipped, with_move=kept.with_move | costs)

    def _apply(self) -> None:
        self.close()
        if not self.in_fight:
            self.app.rules = self.rules
            if self.app.rules_file is None:
                self._keep_changes()
        elif self.on_rules is not None and self.rules != self.rules_before:
            self.on_rules(self.rules)
