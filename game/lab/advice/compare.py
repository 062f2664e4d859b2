"""Whether two batches differ by more than chance.

Battle n of both has the same dice, so they are compared in pairs: after a small change many go alike, and a test that
took the batches for independent would miss real differences.
"""

from collections.abc import Callable

from msgspec import Struct

from game.lab.advice.figures import decimal, percent
from game.lab.advice.remark import Remark, Tone
from game.lab.battles.battle import INCIDENTS, Battle, Incident
from game.lab.battles.chance import SIGNIFICANT, holm, paired_interval, paired_p
from game.lab.battles.difficulty import wanted_band
from game.lab.battles.results import Results
from game.model.message import Message, Name, msg


class Difference(Struct, frozen=True):
    what: Message
    first: Message
    second: Message
    change: Message
    p: float

    @property
    def real(self) -> bool:
        return self.p < SIGNIFICANT


class Comparison(Struct, frozen=True):
    remark: Remark
    differences: tuple[Difference, ...]  # the players' wins first


def compare(first: Results, second: Results) -> Comparison:
    """Compare two sets of battles. The players' wins are tested alone; the other figures share one risk of error."""
    pairs = list(zip(first.as_drawn.battles, second.as_drawn.battles, strict=False))

    def figures(read: Callable[[Battle], int]) -> list[tuple[int, int]]:
        return [(read(a), read(b)) for a, b in pairs]

    def counter(incident: Incident) -> Callable[[Battle], int]:
        return lambda battle: battle.count(incident)

    wins = [(int(a.winner == first.players), int(b.winner == second.players)) for a, b in pairs]
    losses = list(zip(first.as_drawn.party_losses, second.as_drawn.party_losses, strict=False))
    others = [
        (msg("difficulty.someone"), [(int(a > 0), int(b > 0)) for a, b in losses], True),
        (msg("lab.draws"), figures(lambda battle: battle.winner is None), True),
        (msg("lab.won_on_time"), figures(lambda battle: battle.won_on_time), True),
        (msg("report.rounds"), figures(lambda battle: battle.rounds), False),
        (msg("report.tokens_out"), figures(lambda battle: len(battle.out)), False),
        (msg("lab.escaped"), figures(lambda battle: len(battle.escaped)), False),
        *((msg(f"lab.{incident}"), figures(counter(incident)), False) for incident in INCIDENTS),
    ]
    others = [row for row in others if any(a or b for a, b in row[1])]
    p_values = holm([paired_p(_changes(values)) for _, values, _ in others])
    main = _difference(msg("report.players_wins"), wins, True, paired_p(_changes(wins)))
    rest = (_difference(*row, p) for row, p in zip(others, p_values, strict=True))
    return Comparison(_remark(main, wins, second), (main, *rest))


def _changes(values: list[tuple[int, int]]) -> list[int]:
    return [b - a for a, b in values]


def _means(values: list[tuple[int, int]]) -> tuple[float, float]:
    return sum(a for a, _ in values) / len(values), sum(b for _, b in values) / len(values)


def _signed(number: float) -> Message:
    return msg("report.signed", sign="+" if number > 0 else "−" if number < 0 else "", n=abs(number))


def _difference(what: Message, values: list[tuple[int, int]], is_share: bool, p: float) -> Difference:
    a, b = _means(values)
    if is_share:
        return Difference(what, percent(a), percent(b), msg("report.points", n=_signed(round(100 * (b - a)))), p)
    return Difference(
        what, msg("lab.number", n=decimal(a)), msg("lab.number", n=decimal(b)), _signed(decimal(b - a)), p
    )


def _remark(main: Difference, wins: list[tuple[int, int]], second: Results) -> Remark:
    low, high = (_signed(round(100 * bound)) for bound in paired_interval(_changes(wins)))
    figures = msg("report.change_text", side=Name(second.players), a=main.first, b=main.second, low=low, high=high)
    if not main.real:
        return Remark("neutral", msg("report.no_difference"), msg("report.within_chance", figures=figures))
    a, b = _means(wins)
    off_a, off_b = (abs(wanted_band(second.trial).miss(share)) for share in (a, b))
    tone: Tone = "good" if off_b < off_a else "bad" if off_b > off_a else "neutral"
    nearer = {"good": "report.b_nearer", "bad": "report.a_nearer", "neutral": "report.as_near"}[tone]
    moral = msg(nearer, wanted=msg(f"difficulty.{second.trial.scenario.difficulty}"))
    title = msg("report.easier") if b > a else msg("report.harder")
    return Remark(tone, title, msg("report.beyond_chance", figures=figures, moral=moral))
