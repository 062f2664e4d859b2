"""The plugins of each screen. The first in a list is the first to be offered the pointer."""

from functools import partial

from game.ui.editor.bench import EditorPlugins
from game.ui.editor.decks import DeckBar
from game.ui.editor.sight import SightOverlay
from game.ui.fight.desk import FightPlugins
from game.ui.fight.guide.plugin import Guide
from game.ui.fight.showing.plugin import Showing, ShowingRail
from game.ui.fight.tools.free_dice import FreeDice
from game.ui.fight.tools.hand import Hand
from game.ui.fight.tools.rolls import RollsPlugin
from game.ui.fight.tools.stage import Stagehand
from game.ui.lab.balance.editor_plugin import EditorBalance
from game.ui.lab.editor_button import EditorTest
from game.ui.lab.lens import HeatLens
from game.ui.lab.tester import LastTests
from game.ui.table.company import Company
from game.ui.table.controls import TableControls
from game.ui.table.decks import Decks

FIGHT_PLUGINS: FightPlugins = (
    Guide,
    TableControls,
    Company,
    Decks,
    HeatLens,
    Hand,
    Stagehand,
    RollsPlugin,
    FreeDice,
    Showing,
    ShowingRail,
)


def editor_plugins(last_tests: LastTests) -> EditorPlugins:
    return (partial(EditorTest, last_tests=last_tests), EditorBalance, HeatLens, SightOverlay, DeckBar)
