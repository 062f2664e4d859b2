"""The side that a character joins: its usual one, one of those there are, or a new one."""

from collections.abc import Callable, Iterable, Sequence

from pygame import Rect

from game.files.text import fold, tidy
from game.model.token import Token
from game.rules.numbering import unnumbered
from game.ui.kit import Ui, theme
from game.ui.shell.base import Shell
from game.words import capitalised, named, tr

HEROES = "crew"  # the side of the bundled cast's heroes


def usual_sides(cast: Iterable[Token]) -> list[str]:
    return list(dict.fromkeys(token.side for token in cast if token.side))


def side_for(token: Token, preferred: str | None, players: str, present: Sequence[Token] = ()) -> str:
    """The side last asked for, if any, else the character's usual one as the map names it.

    The players' side never passes on to a foe.
    """
    is_foe = token.side not in ("", HEROES, players)
    if preferred and not (is_foe and preferred == players):
        return preferred
    if any(other.side == token.side for other in present):
        return token.side
    if not is_foe:
        return players or HEROES
    kin = (other.side for other in present if unnumbered(other.name) == token.name and other.side != players)
    return next(kin, token.side)


def side_named(typed: str, sides: Sequence[str]) -> str:
    """The side that goes by that name, in either language, or else a new one."""
    return next((known for known in sides if fold(typed) in (fold(known), fold(named(known)))), tidy(typed))


def side_field(
    app: Shell, ui: Ui, id: str, rect: Rect, side: str, sides: Sequence[str], choose: Callable[[str], object]
) -> None:
    def name(typed: str) -> None:
        choose(side_named(typed, sides) or side)

    if ui.button(f"{id}.new", ui.cut_right(rect, theme.ROW, 4), icon="add", tip=tr("cast.new_side")):
        app.ask_text(tr("cast.new_side"), tr("cast.side_name"), "", name)
    names = {known: named(known) for known in (*sides, side) if known}
    options = [("", tr("cast.any_side"))] * ("" in sides) + [
        (known, capitalised(text)) for known, text in names.items()
    ]
    if (chosen := ui.dropdown(id, rect, side, options)) != side:
        choose(chosen)
