"""What the table's large plates say, and whom each faces: the roll, the figure to move, the turn, the result."""

from collections.abc import Iterator, Mapping, Sequence

from game.draw.needs import needs_of
from game.draw.objective import exit_tally
from game.draw.palette import GOLD, GOOD, WHITE
from game.draw.table.news import Awaited, Errand, Roll, Told, free_dice_in, rolls_in
from game.draw.table.order import colour_of
from game.draw.table.plates import FAILURE, Faces, Notes, Part, Plate, Sum, Words
from game.draw.tokens import name_of
from game.knowledge.view import View
from game.model.event import Event
from game.model.table import Edge
from game.model.token import Token
from game.rules.decks import deck_name
from game.rules.odds import Stakes
from game.words import capitalised, named, say, signed, tr

_NAME_WIDTH = 340
_MOST_DICE, _MOST_ROLLS, _MOST_ERRANDS = 8, 3, 3
_PLACES_A_PLATE = 6


def banners(
    view: View, edges: Mapping[int, Edge], told: Told = (), aiming: Roll | None = None, errands: Sequence[Errand] = ()
) -> Iterator[tuple[Edge, Plate]]:
    """A roll faces the player who makes or suffers it. The one about to be made takes the last ones' place."""
    fight, rollers = view.fight, []
    for roll in (aiming,) if aiming else rolls_in(told)[-_MOST_ROLLS:]:
        if roller := fight.find(roll.token):
            rollers.append(roller)
            colour = GOLD if roll.holds_up else colour_of(view, roller)
            yield edge_of(edges, roll.token, roll.target), Plate(tuple(_roll_parts(view, roller, roll)), colour)
    if not rollers and (dice := free_dice_in(told)):
        yield "bottom", Plate(_free_dice_parts(dice), GOLD)
    if len(errands) > _MOST_ERRANDS and all(errand.start is None for errand in errands):
        yield from (("bottom", plate) for plate in _places_to_fill(errands))
    else:
        yield from ((edge_of(edges, each.token.id), _errand_plate(each)) for each in errands[:_MOST_ERRANDS])
    if (active := fight.active) and active not in rollers and not (errands or (aiming and aiming.holds_up)):
        caption = named(deck_name(fight.board, active.at)), tr("table.to_play", round=fight.round)
        name = _name(view, active, " · ".join(filter(None, caption)))
        yield edge_of(edges, active.id), Plate((name,), colour_of(view, active))
    if fight.result is not None:
        winner = fight.result.winner
        text = tr("table.draw") if winner is None else tr("table.victory", side=capitalised(named(winner)))
        on_time = winner is not None and fight.result.reason == "round_limit"
        yield "bottom", Plate((Words(text, GOLD, tr("orders.on_time") if on_time else exit_tally(fight)),), GOLD)
    elif fight.escaped and not rollers:
        yield "bottom", Plate((Words(exit_tally(fight), GOLD),), GOLD)


def edge_of(edges: Mapping[int, Edge], *tokens: int | None) -> Edge:
    """That of the first of these who has a seat."""
    return next((edges[token] for token in tokens if token is not None and token in edges), "bottom")


def _name(view: View, token: Token, caption: str = "") -> Words:
    return Words(name_of(view, token), WHITE, caption, _NAME_WIDTH)


def _mention(view: View, token_id: int | None) -> str:
    token = view.fight.find(token_id)
    return "" if token is None else tr("fog.a_shape") if token.id in view.shapes else name_of(view, token)


def _roll_parts(view: View, roller: Token, roll: Roll) -> Iterator[Part]:
    target = _mention(view, roll.target) or roll.thing
    yield _name(view, roller, tr("table.against", name=target) if target else "")
    if roll.offered:
        yield Words(tr("seats.attack_now"), GOLD, tr("watching.title"))
    elif roll.sum is not None:
        yield Sum(say(roll.sum))
    if roll.verdict is not None and roll.number is not None and view.shows_health(roller):
        yield Words(signed(roll.number) if roll.number < 0 else str(roll.number), GOLD, tr("seats.target_number"))
    if roll.verdict is None:
        if faces := (*roll.dice, None) if roll.awaited else ():
            yield Faces(faces)
    else:
        if roll.dice:
            yield Faces(roll.dice)
        yield Words(say(roll.verdict).upper(), GOOD if roll.success else FAILURE, _toll(view, roll))
        if roll.awaited:
            yield Faces((None,))
    if roll.stakes is not None:
        yield from _needs(view, roll, roll.stakes)
    elif roll.awaited:
        yield _request(roll.awaited)


def _toll(view: View, roll: Roll) -> str:
    victim = view.fight.find(roll.victim)
    key = "table.damage" if roll.thing or (victim and view.shows_health(victim)) else "table.damage_dealt"
    damage = "" if roll.damage is None else tr(key, damage=roll.damage)
    return " · ".join(filter(None, (_mention(view, roll.ally), damage)))


def _needs(view: View, roll: Roll, stakes: Stakes) -> Iterator[Part]:
    needs = needs_of(stakes, view.fight.rules, _mention(view, roll.ally), roll.dice[0] if roll.dice else None)
    step = "second" if roll.dice else "first" if roll.awaited else ""
    if needs.success:
        yield Words(needs.success, GOLD, tr(f"seats.{step}_needs") if step else tr("table.to_roll"))
    else:
        yield Words(tr("table.hopeless"), FAILURE, tr(f"seats.{step}_anyway") if step else "")
    if needs.warnings or needs.again:
        yield Notes(needs.warnings, needs.again)


def _request(die: Awaited) -> Words:
    if die.purpose is None:
        return Words(tr("seats.gm_rolls"), GOLD)
    what = tr(f"seats.for_{die.purpose}")
    caption = tr("seats.die_of", what=what, number=die.number, count=die.count) if die.count > 1 else what
    return Words(tr("seats.roll_a_die", sides=die.sides), GOLD, caption)


def _free_dice_parts(event: Event) -> tuple[Part, ...]:
    what = Words(tr("dice.in_the_open", what=event.message.values.get("what", "")))
    total = Words(tr("roll.number", number=event.amount), GOLD, tr("seats.total"))
    if not 0 < len(event.dice) <= _MOST_DICE:
        return what, total
    return (what, Faces(event.dice)) if event.dice == (event.amount,) else (what, Faces(event.dice), total)


def errand_words(errand: Errand) -> tuple[str, str]:
    """What to do with the figure, and where."""
    kind = "put" if errand.start is None else "take" if errand.end is None else "move"
    start, end = (cell.name if cell else "" for cell in (errand.start, errand.end))
    return tr(f"seats.{kind}_figure"), tr(f"seats.{kind}_where", start=start, end=end)


def _places_to_fill(errands: Sequence[Errand]) -> Iterator[Plate]:
    """Many figures to put down, as when the deck changes."""
    places = [Words(each.end.name, GOLD, named(each.token.name)) for each in errands if each.end]
    for first in range(0, len(places), _PLACES_A_PLATE):
        title = () if first else (Words(tr("decks.put_figures"), WHITE),)
        yield Plate((*title, *places[first : first + _PLACES_A_PLATE]), GOLD)


def _errand_plate(errand: Errand) -> Plate:
    task, where = errand_words(errand)
    return Plate((Words(named(errand.token.name), WHITE, task, _NAME_WIDTH), Words(where, GOLD)), GOLD)
