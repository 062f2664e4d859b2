"""The plugins of every fight's screen. The first one is the first to be offered the pointer."""

from game.ui.fight.plugin import Plugin
from game.ui.fight.tools.hand import Hand
from game.ui.fight.tools.rolls import Rolls
from game.ui.fight.tools.stage import Stagehand
from game.ui.lab.heat_plugins import FightHeat
from game.ui.table.controls import TableControls

PLUGINS: tuple[type[Plugin], ...] = (TableControls, FightHeat, Hand, Stagehand, Rolls)
