"""What the commands that depend on the players' side share."""

import sys

from game.model.message import Name
from game.words import tr


def warn_of_a_guess(side: str) -> None:
    """A script cannot be asked, so it gets the file's default and a warning."""
    if side:
        print("hexfire:", tr("check.players_side", side=Name(side)), file=sys.stderr)
