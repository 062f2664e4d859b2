"""Which tokens a real figure stands for."""

from game.knowledge.view import View
from game.model.fight import Fight
from game.model.table import TableSettings


def miniatures_in(view: View, whole: Fight, settings: TableSettings) -> frozenset[int]:
    """The choice goes by the game master's names. A shape has no figure, which would tell what it is."""
    known = {token.id for token in view.fight.tokens} - view.shapes
    return frozenset(
        token.id for token in whole.tokens if token.id in known and settings.has_miniature(token, whole.players)
    )
