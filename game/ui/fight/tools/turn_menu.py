"""What the game master can do to a token's turn."""

from functools import partial

from game.engine.commands import DelayTurn, GiveTurn, Reorder, SkipTurn
from game.model.token import Token
from game.session.play import Play
from game.ui.fight.desk import Desk
from game.ui.fight.tools.base import ruling_item
from game.ui.kit import MenuItem
from game.words import named, tr


def turn_items(desk: Desk, token: Token) -> list[MenuItem | None]:
    play, turn = desk.play, desk.play.fight.turn
    if turn is None or play.fight.phase != "fighting" or token.seats:
        return []
    items: list[MenuItem | None]
    if turn.token == token.id:
        items = [_delay(play)]
    else:
        items = [
            ruling_item(play, "gm.play_now", tr("rulings.play_now"), GiveTurn(token.id), "play"),
            MenuItem("gm.out_of_turn", tr("rulings.out_of_turn"), partial(_stand_in, desk, token), "warning"),
        ]
    items.append(ruling_item(play, "gm.skip", tr("rulings.skip"), SkipTurn(token.id), "skip"))
    if any(entry.token == token.id for entry in play.fight.order):
        items.append(MenuItem("gm.reorder", tr("rulings.reorder"), icon="list", items=_places(play, token)))
    return items


def _stand_in(desk: Desk, token: Token) -> None:
    desk.use(None)
    desk.play.stand_in = token.id


def _delay(play: Play) -> MenuItem:
    item = ruling_item(play, "gm.delay", tr("rulings.delay"), DelayTurn(), "hourglass")
    if item.why_not:
        return item
    later = (token for token in map(play.fight.token, play.fight.waiting) if not token.out)
    return MenuItem(
        item.id, item.text, icon=item.icon, items=[_after(play, "delay", t, DelayTurn(t.id)) for t in later]
    )


def _places(play: Play, token: Token) -> list[MenuItem]:
    order = [entry.token for entry in play.fight.order]
    others = (play.fight.token(each) for each in order if each != token.id)
    items = [MenuItem("gm.reorder.first", tr("rulings.first"), partial(play.submit, Reorder(token.id, 0)))]
    items += [_after(play, "reorder", other, Reorder(token.id, place)) for place, other in enumerate(others, 1)]
    now = items[order.index(token.id)]
    return [MenuItem(item.id, item.text, checked=True) if item is now else item for item in items]


def _after(play: Play, id: str, other: Token, command: DelayTurn | Reorder) -> MenuItem:
    return MenuItem(f"gm.{id}.{other.id}", tr("rulings.after", name=named(other.name)), partial(play.submit, command))
