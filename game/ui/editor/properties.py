"""The map's name, size, light and objective; also the form for a new map."""

from collections.abc import Callable
from typing import get_args

from msgspec.structs import replace
from pygame import Rect

from game.editing.decks import heights_of, with_decks_resized
from game.editing.things import sides_of
from game.editing.transform import Anchor, is_blank, reoriented, resized
from game.files.text import tidy
from game.grid.hexes import Orientation
from game.model import limits
from game.model.scenario import Difficulty, Scenario
from game.ui.editor.goal_form import goal_form
from game.ui.kit import Dialog, Ui, theme
from game.ui.mapview.widgets import light_options, remark, section, side_options
from game.words import capitalised, named, tr

_LABELS = 128  # the width of the labels' column


class PropertiesDialog(Dialog):
    def __init__(self, scenario: Scenario, on_done: Callable[[Scenario], object], *, new: bool = False) -> None:
        self.scenario, self.on_done, self.new = scenario, on_done, new
        self.name, self.description = named(scenario.name), named(scenario.description)
        grid = scenario.board.grid
        self.columns, self.rows, self.orientation = grid.columns, max(heights_of(grid)), grid.orientation
        self.stays: Anchor = "start"
        self.size = (480, 372) if new else (900, 630)
        self.first_field = "map.name" if new else None

    def title(self) -> str:
        return tr("editor.new_title" if self.new else "editor.properties_title")

    def draw(self, ui: Ui, rect: Rect) -> None:
        why_not = "" if tidy(self.name) else tr("editor.needs_name")
        done = self.footer(ui, rect, tr("editor.create" if self.new else "kit.ok"), why_not)
        left, right = (rect, None) if self.new else ui.columns(rect, 2, 32)
        row = ui.form_row(left, tr("editor.name"), _LABELS)
        self.name = ui.text_field("map.name", row, self.name, limit=limits.NAME_LENGTH)
        self._board(ui, left)
        if right is not None:
            self._battle(ui, right)
        if done:
            self.close()
            self.on_done(self._result())

    def _board(self, ui: Ui, area: Rect) -> None:
        board, blank = self.scenario.board, is_blank(self.scenario)
        section(ui, area, tr("editor.board"))
        row = ui.cut_left(ui.form_row(area, tr("editor.columns"), _LABELS), 140)
        self.columns = ui.stepper("map.columns", row, self.columns, limits.COLUMNS.least, limits.COLUMNS.most)
        row = ui.cut_left(ui.form_row(area, tr("editor.rows"), _LABELS), 140)
        self.rows = ui.stepper("map.rows", row, self.rows, limits.ROWS.least, limits.ROWS.most)
        if not self.new:
            anchors: list[tuple[Anchor, str]] = [(at, tr(f"editor.anchor_{at}")) for at in ("start", "middle", "end")]
            row = ui.form_row(area, tr("editor.anchor"), _LABELS)
            self.stays = ui.dropdown("map.anchor", row, self.stays, anchors, tip=tr("editor.anchor_tip"))
        if board.decks:
            remark(ui, area, tr("decks.sizes_are"))
        else:
            self._one_deck(ui, area)
        if not blank and (self.columns < board.grid.columns or self.rows < max(heights_of(board.grid))):
            ui.cut_paragraph(area, tr("editor.will_crop"), theme.SMALL, theme.WARNING)

    def _one_deck(self, ui: Ui, area: Rect) -> None:
        board, blank = self.scenario.board, is_blank(self.scenario)
        ways: list[tuple[Orientation, str]] = [("pointy", tr("menu.pointy")), ("flat", tr("menu.flat"))]
        row = ui.form_row(area, tr("editor.hexes"), _LABELS)
        self.orientation = ui.segmented("map.orientation", row, self.orientation, ways)
        light = ui.dropdown(
            "map.light", ui.form_row(area, tr("editor.tool_light"), _LABELS), board.light, light_options()
        )
        if light != board.light:
            self.scenario = replace(self.scenario, board=replace(board, light=light))
        if not blank and self.orientation != board.grid.orientation:
            remark(ui, area, tr("editor.will_turn"))

    def _battle(self, ui: Ui, area: Rect) -> None:
        self.description = ui.text_field(
            "map.description",
            ui.cut_top(area, 84),
            self.description,
            tr("editor.description"),
            limit=limits.TEXT_LENGTH,
            multiline=True,
        )
        players = self.scenario.players
        options = side_options(sides_of(self.scenario), players)
        options += [] if players else [("", tr("editor.players_unset"))]
        row = ui.form_row(area, tr("editor.players"), _LABELS)
        players = ui.dropdown("map.players", row, players, options, tip=tr("editor.players_tip"))
        levels: list[tuple[Difficulty, str]] = [
            (each, capitalised(tr(f"difficulty.{each}"))) for each in get_args(Difficulty)
        ]
        row = ui.form_row(area, tr("difficulty.wanted"), _LABELS)
        wanted = ui.dropdown("map.difficulty", row, self.scenario.difficulty, levels, tip=tr("difficulty.wanted_tip"))
        section(ui, area, tr("editor.tool_goal"))
        self.scenario = goal_form(ui, area, replace(self.scenario, players=players, difficulty=wanted), _LABELS)

    def _result(self) -> Scenario:
        scenario, grid = self.scenario, self.scenario.board.grid
        # Bundled words that were left alone stay in both languages.
        if self.name != named(scenario.name):
            scenario = replace(scenario, name=tidy(self.name))
        if self.description != named(scenario.description):
            scenario = replace(scenario, description=self.description.strip())
        heights = heights_of(grid)
        if grid.decks and (self.columns, self.rows) != (grid.columns, max(heights)):
            heights = heights if self.rows == max(heights) else [self.rows] * len(heights)
            scenario = with_decks_resized(scenario, self.columns, heights, self.stays)
        elif not grid.decks and (self.columns, self.rows) != (grid.columns, grid.rows):
            scenario = resized(scenario, self.columns, self.rows, self.stays)
        return reoriented(scenario, self.orientation)
