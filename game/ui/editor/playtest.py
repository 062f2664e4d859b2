"""Trying the map out, on a fight that is thrown away afterwards."""

from msgspec.structs import replace

from game.rules.faults import faults
from game.ui.editor.bench import Bench
from game.ui.editor.findings import Findings
from game.ui.shell.sources import new_session
from game.words import say, tr


def play_test(bench: Bench, findings: Findings) -> None:
    if found := faults(bench.scenario, bench.rules):
        findings.go_to(found[0])
        bench.app.toast(tr("editor.mend_first", fault=say(found[0].message)), "error")
    else:
        # The settings may have changed since the map was opened; its kinds of wall and terrain must stay.
        rules = replace(bench.app.rules, walls=bench.rules.walls, terrain=bench.rules.terrain)
        bench.app.routes.play_test(new_session(bench.scenario, rules))
