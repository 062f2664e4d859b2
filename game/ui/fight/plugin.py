"""The base of the plugins that only make sense in a fight."""

from game.ui.fight.desk import Desk
from game.ui.mapview.plugin import Plugin


class FightPlugin(Plugin):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.play = desk.play
        self.app = desk.app
