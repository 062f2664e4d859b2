"""What the players are given of the game master's handouts and drawings."""

from functools import lru_cache

from game.model.picture import Picture
from game.model.props import Handout, Props


def shown_props(props: Props) -> Props:
    """Built anew, so that a field added to Props stays secret until it is listed here."""
    if props.shown is None:
        return Props(drawings=props.drawings)
    return Props(shown=_nameless(props.shown), facing=props.facing, drawings=props.drawings)


@lru_cache(maxsize=1)
def _nameless(handout: Handout) -> Handout:
    """Its name, or its picture's, may say who the traitor is."""
    picture = handout.picture
    return Handout(text=handout.text, picture=Picture(picture.data) if picture and not picture.absent else None)
