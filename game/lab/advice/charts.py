"""The numbers behind the charts of a batch, for the report and the window alike."""

from collections import Counter

from msgspec import Struct

from game.draw.palette import Colour
from game.lab.advice.figures import decimal, interval, side_colour
from game.lab.battles.battle import INCIDENTS
from game.lab.battles.chance import Share
from game.lab.battles.difficulty import WinBand, wanted_band
from game.lab.battles.results import Results
from game.model.message import Message, Name, msg


class Bar(Struct, frozen=True):
    label: Message
    share: Share
    colour: Colour
    note: Message
    wanted: WinBand | None = None


class Column(Struct, frozen=True):
    """The battles that lasted from `least` to `most` rounds, by their winner's colour."""

    least: int
    most: int
    counts: tuple[tuple[Colour, int], ...]

    @property
    def total(self) -> int:
        return sum(count for _, count in self.counts)


def win_bars(results: Results) -> list[Bar]:
    """A bar for each side's wins, then one for the draws."""
    return [*side_bars(results, wanted_band(results.trial)), _bar(results, msg("lab.draws"), results.draws, None)]


def side_bars(results: Results, wanted: WinBand | None = None) -> list[Bar]:
    return [
        _bar(results, _named(side), results.wins(side), side, wanted if side == results.players else None)
        for side in results.trial.sides
    ]


def start_bars(results: Results) -> list[Bar]:
    """A bar for the wins from each start. There are none unless the starts were swapped."""
    sides = results.trial.sides if results.trial.swap else ()
    return [_bar(results, msg("lab.start_of", side=Name(side)), results.wins_from(side), side) for side in sides]


def out_bars(results: Results) -> list[Bar]:
    return [_bar(results, _named(token.name), results.out(token.id), token.side) for token in results.tokens]


def loss_bars(results: Results) -> list[Bar]:
    """A bar for each number of the party that may go out."""
    shares = results.players_out
    labels = [msg("difficulty.lost", n=lost, size=len(shares) - 1) for lost in range(len(shares))]
    labels[0], labels[-1] = msg("difficulty.lost_none"), msg("difficulty.lost_all")
    return [_bar(results, label, share, results.players) for label, share in zip(labels, shares, strict=True)]


def escape_bars(results: Results) -> list[Bar]:
    """There are none unless the map has an exit."""
    side = results.trial.scenario.objective.side or results.players
    leavers = (token for token in results.leavers if token.side == side)
    return [_bar(results, _named(token.name), results.escaped(token.id), token.side) for token in leavers]


def incident_bars(results: Results, colour: Colour) -> list[Bar]:
    means = {each: msg("report.mean", n=decimal(results.per_battle(each))) for each in INCIDENTS}
    return [Bar(msg(f"lab.{each}"), results.bitten(each), colour, mean) for each, mean in means.items()]


def round_columns(results: Results, starts: range) -> list[Column]:
    """One column for each of `starts`, as wide as its step."""
    tally = Counter(((battle.rounds - starts.start) // starts.step, battle.winner) for battle in results.battles)
    colours = {side: side_colour(results, side) for side in (*results.sides, None)}
    return [
        Column(
            least,
            least + starts.step - 1,
            tuple((colour, tally[place, side]) for side, colour in colours.items() if tally[place, side]),
        )
        for place, least in enumerate(starts)
    ]


def _bar(results: Results, label: Message, share: Share, side: str | None, wanted: WinBand | None = None) -> Bar:
    return Bar(label, share, side_colour(results, side), interval(share), wanted)


def _named(name: str) -> Message:
    return msg("lab.name", name=Name(name))
