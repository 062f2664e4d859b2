"""What the commands that give the players' view share."""

import sys

from game.model.fight import Fight
from game.model.message import Name
from game.words import tr


def warn_of_a_guess(fight: Fight) -> None:
    """A script cannot be asked, so it gets the file's default and a warning."""
    if fight.players_guessed and fight.players:
        print("hexfire:", tr("check.players_side", side=Name(fight.players)), file=sys.stderr)
