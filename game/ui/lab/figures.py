"""What the results page draws, worked out once rather than at every frame."""

from collections import Counter

from msgspec import Struct

from game.draw.palette import ACCENT, Colour
from game.lab.battle import INCIDENTS
from game.lab.chance import Share
from game.lab.figures import decimal, interval, side_colour
from game.lab.results import Results
from game.lab.summary import length
from game.lab.verdict import fair_band
from game.model.message import Message, Name, msg

_MOST_COLUMNS = 30


class Bar(Struct, frozen=True):
    label: Message
    share: Share
    colour: Colour
    note: Message
    fair: tuple[float, float] | None = None


class Column(Struct, frozen=True):
    """The battles that lasted from `least` to `most` rounds, by their winner's colour."""

    least: int
    most: int
    counts: tuple[tuple[Colour, int], ...]

    @property
    def total(self) -> int:
        return sum(count for _, count in self.counts)


class Figures(Struct, frozen=True):
    wins: list[Bar]
    starts: list[Bar]  # only where the starts were swapped
    outs: list[Bar]
    incidents: list[Bar]
    columns: list[Column]
    length: Message


def figures_of(results: Results) -> Figures:
    drawn, sides = results.as_drawn, results.trial.sides

    def bar(label: Message, share: Share, side: str | None, fair: bool = False) -> Bar:
        return Bar(label, share, side_colour(results, side), interval(share), fair_band(drawn) if fair else None)

    wins = [bar(_named(side), drawn.wins(side), side, side == drawn.players) for side in sides]
    swapped = sides if results.trial.swap else ()
    means = {each: msg("report.mean", n=decimal(drawn.per_battle(each))) for each in INCIDENTS}
    return Figures(
        [*wins, bar(msg("lab.draws"), drawn.draws, None)],
        [bar(msg("lab.start_of", side=Name(side)), results.wins_from(side), side) for side in swapped],
        [bar(_named(token.name), drawn.out(token.id), token.side) for token in drawn.tokens],
        [Bar(msg(f"lab.{each}"), drawn.bitten(each), ACCENT, mean) for each, mean in means.items()],
        _columns(drawn),
        length(drawn),
    )


def _named(name: str) -> Message:
    return msg("labui.name", name=Name(name))


def _columns(results: Results) -> list[Column]:
    first, last = results.rounds_at(0), results.rounds_at(1)
    width = (last - first) // _MOST_COLUMNS + 1
    counts = Counter(((battle.rounds - first) // width, battle.winner) for battle in results.battles)
    colours = {side: side_colour(results, side) for side in (*results.sides, None)}
    return [
        Column(least, least + width - 1, tuple((colour, counts[place, side]) for side, colour in colours.items()))
        for place, least in enumerate(range(first, last + 1, width))
    ]
