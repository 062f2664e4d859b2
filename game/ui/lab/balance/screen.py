"""The screen that searches for versions of a map, shows each on it, and hands one to the editor."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, Literal, get_args

from pygame import Rect

from game.draw.painter import BoardPainter
from game.draw.tokens import draw_tokens
from game.lab.advice.figures import percent
from game.lab.balance.balancer import BalanceResult, Proposal
from game.lab.balance.edits import Scope
from game.lab.balance.telling import conclusion, figure, starting_point
from game.model.message import Name
from game.model.ruleset import Ruleset
from game.model.scenario import Difficulty, Scenario
from game.ui.editor.bench import view_of
from game.ui.kit import Ui, theme
from game.ui.lab.balance.drawing import COLOURS, paint_changes, paint_pins
from game.ui.lab.balance.run import BalanceRun, Request
from game.ui.lab.charts import cut_note
from game.ui.lab.job import GLANCE
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import MapPane
from game.ui.shell.base import Shell
from game.ui.shell.screen import Screen
from game.words import capitalised, named, say, tr

_Kind = Difficulty | Literal["percent"]

TOP_BAR, SIDE = 44, 400
_LABELS, _NUMBER, _PADDING, _EDIT_SIZE = 96, 18, 10, 13
_BY_PERCENT: Final = "percent"
_KINDS: tuple[_Kind, ...] = (*get_args(Difficulty), _BY_PERCENT)


class BalanceScreen(Screen):
    """Leaving it stops the search. `on_apply` is given the edited map."""

    manual_page = "balancing"

    def __init__(self, app: Shell, run: BalanceRun, on_apply: Callable[[Scenario], object]) -> None:
        self.app = app
        self.run, self.request, self._on_apply = run, run.request, on_apply
        self.pane = MapPane()
        self._picked: Scenario | None = None
        self._view_of, self._painter = lru_cache(maxsize=4)(view_of), BoardPainter()

    def draw(self, ui: Ui) -> None:
        area = ui.rect
        top, side = ui.cut_top(area, TOP_BAR, 0), ui.cut_left(area, SIDE, 0)
        findings = self.run.findings
        listed = _listed(findings)
        chosen = next((each for each in listed if each.scenario is self._picked), listed[0] if listed else None)
        self._map(ui, area, chosen)
        ui.panel(side, theme.PANEL, None, 0)
        side = ui.inset(side, 14, 12)
        self._form(ui, side)
        with ui.scroll("balance.proposals", side) as column:
            self._summary(ui, column, findings)
            for place, proposal in enumerate(listed):
                self._card(ui, column, place, proposal, proposal is chosen)
            if party := self.run.subject.party:
                cut_note(ui, column, tr("balance.own_party", names=tuple(Name(token.name) for token in party)))
            cut_note(ui, column, tr("balance.pins_note"))
        self._top_bar(ui, top)
        if self.run.job.running:
            ui.animate(GLANCE)

    def _top_bar(self, ui: Ui, rect: Rect) -> None:
        ui.panel(rect, theme.BACKGROUND, None, 0)
        ui.rule(Rect(rect.x, rect.bottom - 1, rect.w, 0))
        bar, text = ui.inset(rect, 8, 6), tr("balance.back")
        place = ui.cut_left(bar, ui.button_width(text, "left", "escape"), 14)
        ui.label(bar, self.title(), 15, bold=True, may_cut=True)
        if ui.button("balance.back", place, text, "left", "escape"):
            self.app.back()

    def _form(self, ui: Ui, area: Rect) -> None:
        """A choice starts the search afresh. A typed percentage waits for the button."""
        wanted, only = self.request.wanted, self.request.only
        field, kind = ui.form_row(area, tr("balance.wanted"), _LABELS), _kind(self.request)
        if isinstance(wanted, int):
            wanted = ui.stepper("balance.wins", ui.cut_right(field, 104), wanted, 0, 100, 5)
        kinds: list[tuple[_Kind, str]] = [(each, tr(f"balance.wanted_{each}")) for each in _KINDS]
        if (new := ui.dropdown("balance.wanted", field, kind, kinds, tip=tr("balance.wanted_tip"))) != kind:
            wanted = round(100 * self.run.findings.wish.aim) if new == _BY_PERCENT else new
        scopes: list[tuple[Scope | None, str]] = [(None, tr("balance.only_any"))]
        scopes += [(scope, tr(f"balance.only_{scope}")) for scope in get_args(Scope)]
        field = ui.form_row(area, tr("balance.only"), _LABELS)
        only = ui.segmented("balance.only", field, only, scopes, tip=tr("balance.only_tip"))
        chose = only != self.request.only or new not in (kind, _BY_PERCENT)
        self.request = Request(wanted, only)
        if self._buttons(ui, ui.cut_top(area, theme.ROW, 12)) or chose:
            self.run.job.cancel()
            self.run, self._picked = BalanceRun(self.app, self.run.subject, self.request), None

    def _buttons(self, ui: Ui, row: Rect) -> bool:
        """True asks for a new search."""
        run = self.run
        if run.running and self.request == run.request:
            if ui.button("balance.stop", ui.cut_right(row, 110), tr("labui.stop"), "stop", style="danger"):
                run.job.cancel()
            step = "searching" if run.findings.wins.total else "choosing"
            ui.progress(ui.inset(row, 0, 4), run.job.share, tr(f"balance.{step}"))
            return False
        why_not = ui.bad_number or (tr("balance.done") if run.findings.complete and self.request == run.request else "")
        return ui.button("balance.search", row, tr("balance.search"), "search", "enter", "primary", why_not=why_not)

    def _summary(self, ui: Ui, area: Rect, findings: BalanceResult) -> None:
        if self.run.refusal:
            ui.cut_paragraph(area, capitalised(say(self.run.refusal)), colour=theme.DANGER)
            return
        if findings.wins.total:
            ui.cut_paragraph(area, say(starting_point(findings)))
        if not self.run.running and (words := conclusion(findings)):
            colour = theme.GOOD if findings.complete and findings.reached else theme.WARNING
            ui.cut_paragraph(area, say(words), colour=colour, bold=True)

    def _card(self, ui: Ui, area: Rect, place: int, proposal: Proposal, chosen: bool) -> None:
        width = area.w - ui.px(2 * _PADDING + _NUMBER + 4) - 2
        edits = [capitalised(say(change.words)) for change in proposal.changes]
        heights = [ui.units(ui.text_height(edit, width, _EDIT_SIZE)) + 3 for edit in edits]
        card = ui.cut_top(area, sum(heights) + 2 * _PADDING + 32)
        ui.box(card, theme.SUNKEN, theme.BORDER, 5)
        if ui.row(f"balance.proposal.{place}", card, chosen, tip=say(figure(proposal))).clicked:
            self._picked = proposal.scenario
        card = ui.inset(card, _PADDING)
        head, text = ui.cut_top(card, 28, 6), tr("balance.apply")
        button = ui.cut_right(head, ui.button_width(text, "check"))
        wins = tr("balance.wins", wins=percent(proposal.wins.value)) if proposal.measured else say(figure(proposal))
        colour = theme.GOOD if self.run.findings.meets(proposal) else theme.WARNING
        ui.label(head, wins, 15, colour if proposal.measured else theme.MUTED, True)
        for number, (change, edit, height) in enumerate(zip(proposal.changes, edits, heights, strict=True), 1):
            line = ui.cut_top(card, height, 0)
            ui.paragraph(ui.cut_left(line, _NUMBER, 4), str(number), _EDIT_SIZE, COLOURS[change.kind], True)
            ui.paragraph(line, edit, _EDIT_SIZE)
        if ui.button(f"balance.apply.{place}", button, text, "check", tip=tr("balance.apply_tip")):
            self._on_apply(proposal.scenario)

    def _map(self, ui: Ui, rect: Rect, proposal: Proposal | None) -> None:
        scenario = proposal.scenario if proposal else self.run.subject.trial.scenario
        self.pane.update(ui, rect, scenario.board.grid)
        if ui.painting:
            view = self._view_of(scenario, self.ruleset())
            marks = Marks(ui.surface.subsurface(self.pane.rect), self.pane.camera, ui.scale)
            if not self._painter.draw(marks.surface, view, marks.camera, hurry=True):
                ui.animate()
            with marks.under_tokens():
                paint_pins(marks, scenario.pinned)
                paint_changes(marks, proposal.changes if proposal else ())
                draw_tokens(marks.surface, view, marks.camera, labels=marks.labels)
            marks.labels.draw(marks.surface)
        self.pane.buttons(ui)

    def title(self) -> str:
        return tr("balance.title", name=named(self.run.subject.trial.scenario.name))

    def ruleset(self) -> Ruleset:
        return self.run.subject.trial.rules

    def controls(self) -> list[tuple[str, str]]:
        return [("enter", tr("balance.search")), ("escape", tr("balance.back"))]

    def closed(self) -> None:
        self.run.job.cancel()


def _kind(request: Request) -> _Kind:
    return _BY_PERCENT if isinstance(request.wanted, int) else request.wanted


def _listed(findings: BalanceResult) -> list[Proposal]:
    """The one that is being measured comes last, unless there is nothing better to show."""
    measured = [proposal for proposal in findings.proposals if proposal.changes]
    if findings.candidate is None:
        return measured
    return [*measured, findings.candidate][:3] if findings.reached else [findings.candidate, *measured]
