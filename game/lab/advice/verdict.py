"""Whether a map is sound, fair and interesting, in plain words."""

from statistics import median_low
from typing import Literal

from msgspec import Struct

from game.lab.advice.figures import interval, percent
from game.lab.battles.chance import Share
from game.lab.battles.results import Results
from game.lab.floor import regions_holding, regions_of
from game.model.message import Message, Name, msg
from game.model.problem import Problem
from game.rules.doorways import with_usable_doors_open

Tone = Literal["good", "warning", "bad", "neutral"]

CAVEAT = msg("lab.caveat")

_FAIR = 0.4, 0.7  # the players' wins against one other side
_FEWEST_BATTLES = 20  # with fewer, no verdict is given
_MOST_TIMEOUTS = 0.05  # the share of battles that may run out of rounds without a remark
_SHORT, _LONG, _LATE = 2, 25, 8  # rounds
_USED = 0.02  # of the battles, for a hex to count as used
_LITTLE_FLOOR = 0.25  # battles that use a smaller share of the floor get a remark


class Remark(Struct, frozen=True):
    tone: Tone
    title: Message
    text: Message


def verdict(problems: list[Problem], results: Results | None) -> list[Remark]:
    return [_soundness(problems), *([] if results is None else battle_remarks(results))]


def battle_remarks(results: Results) -> list[Remark]:
    drawn = results.as_drawn
    if len(drawn.battles) < _FEWEST_BATTLES:
        return [Remark("neutral", msg("lab.too_few"), msg("lab.too_few_text", least=_FEWEST_BATTLES))]
    remarks = [_fairness(drawn), _pace(drawn), _ground(drawn)]
    if results.trial.scenario.players != results.players:
        remarks.insert(0, Remark("warning", msg("lab.guessed"), msg("lab.guessed_text", side=Name(results.players))))
    return [*remarks, _bias(results)] if results.trial.swap else remarks


def fair_band(results: Results) -> tuple[float, float]:
    """The least and greatest share of wins that count as fair. With more sides, each can expect less."""
    scale = 2 / max(2, len(results.trial.sides))
    return _FAIR[0] * scale, _FAIR[1] * scale


def _soundness(problems: list[Problem]) -> Remark:
    errors = sum(problem.severity == "error" for problem in problems)
    if errors:
        return Remark("bad", msg("lab.unsound"), msg("lab.unsound_text", errors=errors, first=problems[0].message))
    if problems:
        return Remark("warning", msg("lab.doubtful"), msg("lab.doubtful_text", warnings=len(problems)))
    return Remark("good", msg("lab.sound"), msg("lab.sound_text"))


def _fairness(results: Results) -> Remark:
    wins, (least, most) = results.wins(results.players), fair_band(results)
    figures = msg(
        "lab.fair_text",
        side=Name(results.players),
        wins=percent(wins.value),
        interval=interval(wins),
        least=percent(least),
        most=percent(most),
    )
    if results.draws.value > 0.5:
        return Remark("bad", msg("lab.undecided"), msg("lab.undecided_text", draws=percent(results.draws.value)))
    if wins.high < least or wins.low > most:
        return Remark("bad", msg("lab.too_hard" if wins.high < least else "lab.too_easy"), figures)
    if least <= wins.low and wins.high <= most:
        return Remark("good", msg("lab.fair"), figures)
    unsure = msg("lab.unsure", figures=figures)
    if least <= wins.value <= most:
        return Remark("good", msg("lab.likely_fair"), unsure)
    return Remark("warning", msg("lab.likely_hard" if wins.value < least else "lab.likely_easy"), unsure)


def _pace(results: Results) -> Remark:
    openings = [battle.first_attack for battle in results.battles if battle.first_attack]
    if 2 * len(openings) < len(results.battles):
        quiet = percent(1 - len(openings) / len(results.battles))
        return Remark("warning", msg("lab.no_fight"), msg("lab.no_fight_text", share=quiet))
    usual, first = results.rounds_at(0.5), median_low(openings)
    figures = msg("lab.pace_text", rounds=usual, first=first)
    if results.timeouts.value >= _MOST_TIMEOUTS:
        text = msg("lab.stalls_text", figures=figures, share=percent(results.timeouts.value))
        return Remark("warning", msg("lab.stalls"), text)
    if usual <= _SHORT:
        return Remark("warning", msg("lab.abrupt"), msg("lab.abrupt_text", figures=figures))
    if first >= _LATE:
        return Remark("warning", msg("lab.slow_start"), msg("lab.slow_start_text", figures=figures))
    if usual >= _LONG:
        return Remark("warning", msg("lab.drags"), msg("lab.drags_text", figures=figures))
    return Remark("good", msg("lab.lively"), figures)


def _ground(results: Results) -> Remark:
    scenario = results.trial.scenario
    regions = regions_of(with_usable_doors_open(scenario.board, results.trial.rules))
    started = regions_holding(regions, (token.at for token in results.tokens))
    floor = sum(region in started for region in regions.values())
    used = sum(count >= _USED * len(results.battles) for count in results.traces["walked"].values())
    share = min(1.0, used / floor)
    figures = msg("lab.ground_text", share=percent(share))
    if share < _LITTLE_FLOOR:
        return Remark("warning", msg("lab.narrow"), msg("lab.narrow_text", figures=figures))
    return Remark("good", msg("lab.roomy"), figures)


def _bias(results: Results) -> Remark:
    """What the swapped starts tell of the map and of the cast.

    Every side has had every start, so the two can be told apart.
    """
    sides, decided = results.trial.sides, len(results.battles) - results.draws.part
    start, start_wins = _best({side: Share(results.wins_from(side).part, decided) for side in sides})
    cast, cast_wins = _best({side: Share(results.wins(side).part, decided) for side in sides})
    by_map, by_cast = start_wins.low > 1 / len(sides), cast_wins.low > 1 / len(sides)
    parts = (
        msg("lab.start_bias", side=Name(start), wins=percent(start_wins.value)) if by_map else msg("lab.even_starts"),
        msg("lab.cast_bias", side=Name(cast), wins=percent(cast_wins.value)) if by_cast else msg("lab.even_casts"),
    )
    title = "both" if by_map and by_cast else "map" if by_map else "cast" if by_cast else "none"
    return Remark("neutral", msg(f"lab.bias_{title}"), msg("lab.sentences", parts=parts))


def _best(wins: dict[str, Share]) -> tuple[str, Share]:
    return max(wins.items(), key=lambda item: item[1].part)
