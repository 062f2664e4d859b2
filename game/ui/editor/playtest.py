"""Trying the map out, on a fight that is thrown away afterwards."""

from msgspec.structs import replace
from pygame import Rect

from game.rules.faults import faults
from game.ui.editor.bench import Bench
from game.ui.editor.findings import Findings
from game.ui.fight.plugin import Plugin
from game.ui.fight.screen import FightScreen
from game.ui.kit import Ui
from game.ui.routes import new_session
from game.words import say, tr

KEY = "f5"


class _WayBack(Plugin):
    gm_only = False

    def toolbar(self, ui: Ui, rect: Rect) -> None:
        text = tr("editor.editor")
        place = ui.cut_left(rect, ui.button_width(text, "left", KEY))
        if ui.button("editor.return", place, text, "left", KEY, "primary", tip=tr("editor.back_to_editor")):
            self.app.pop()

    def controls(self) -> list[tuple[str, str]]:
        return [(KEY, tr("editor.back_to_editor"))]


class _Playtest(FightScreen):
    def __init__(self, bench: Bench) -> None:
        # The settings may have changed since the map was opened; its kinds of wall and terrain must stay.
        rules = replace(bench.app.rules, walls=bench.rules.walls, terrain=bench.rules.terrain)
        super().__init__(bench.app, new_session(bench.scenario, rules), autosave=False)
        self.plugins.insert(0, _WayBack(self))

    def leave_text(self) -> str:
        return tr("editor.back_to_editor")


def play_test(bench: Bench, findings: Findings) -> None:
    if found := faults(bench.scenario, bench.rules):
        findings.go_to(found[0])
        bench.app.toast(tr("editor.mend_first", fault=say(found[0].message)), "error")
    else:
        bench.app.push(_Playtest(bench))
