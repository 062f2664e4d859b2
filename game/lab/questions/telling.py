"""The answers in words and in figures, alike for the terminal, the window and the report."""

from typing import NamedTuple

from game.draw.palette import ACCENT, DANGER, GOLD, GOOD, MUTED, SECRET, WARNING, Colour
from game.lab.advice.figures import interval, percent
from game.lab.advice.remark import Remark, sentences
from game.lab.battles.chance import Share
from game.lab.battles.difficulty import Grade, WinBand, grade_bands, grade_of, wanted_band
from game.lab.questions.factors import Factor
from game.lab.questions.how_many import Curve, Headcount
from game.lab.questions.what_matters import Ranking, Worth
from game.model.message import Message, Name, msg

_GRADE_COLOURS: dict[Grade, Colour] = {
    "easy": ACCENT,
    "standard": GOOD,
    "hard": GOLD,
    "deadly": WARNING,
    "hopeless": DANGER,
}
_ONE_SIDED = 0.05  # so near to no wins, or to all, there is little for anything to move
_MOST_NAMED = 8

HEADINGS = tuple(msg(f"questions.column_{name}") for name in ("number", "wins", "grade", "losses", "someone", "risk"))


class Answers(NamedTuple):
    """Whatever has been asked about one test."""

    curves: tuple[Curve, ...] = ()
    ranking: Ranking | None = None


class ChartBand(NamedTuple):
    label: Message
    wins: WinBand
    colour: Colour


class ChartLine(NamedTuple):
    label: Message
    colour: Colour
    shares: list[Share]  # one for each point of the curve
    main: bool = False  # drawn thicker, and with its intervals


def chart_bands(curve: Curve) -> list[ChartBand]:
    bands = grade_bands(curve.drawn.results.trial.rules)
    return [ChartBand(msg(f"difficulty.{grade}"), band, _GRADE_COLOURS[grade]) for grade, band in bands.items()]


def chart_lines(curve: Curve) -> list[ChartLine]:
    return [
        ChartLine(msg("difficulty.someone"), SECRET, [point.someone_out for point in curve.points]),
        ChartLine(msg("questions.column_losses"), DANGER, [point.losses for point in curve.points]),
        ChartLine(msg("questions.column_wins"), ACCENT, [point.wins for point in curve.points], main=True),
    ]


def chart_places(curve: Curve) -> list[float]:
    """Where each point goes across the chart, from 0 to 1, with a margin at each end."""
    first, last = curve.points[0].number - 0.5, curve.points[-1].number + 0.5
    return [(point.number - first) / (last - first) for point in curve.points]


def row_of(curve: Curve, point: Headcount) -> tuple[Message, ...]:
    """Under `HEADINGS`."""
    token, risk = point.most_at_risk
    return (
        msg("questions.as_drawn" if point is curve.drawn else "questions.number", n=point.number),
        msg("questions.with_interval", share=percent(point.wins.value), interval=interval(point.wins)),
        msg(f"difficulty.{grade_of(point.wins.value, point.results.trial.rules)}"),
        percent(point.losses.value),
        percent(point.someone_out.value),
        msg("questions.at_risk", name=Name(token.name), share=percent(risk.value))
        if risk.part
        else msg("questions.none"),
    )


def _is_as_wanted(point: Headcount) -> bool:
    """Where two grades meet, the wins belong to the easier one alone, as in the table."""
    trial, wins = point.results.trial, point.wins.value
    wanted = trial.scenario.difficulty
    return not wanted_band(trial).miss(wins) if wanted == "even" else grade_of(wins, trial.rules) == wanted


def curve_remark(curve: Curve) -> Remark:
    drawn, enemy = curve.drawn, Name(curve.enemy.name)
    band, wanted = wanted_band(drawn.results.trial), msg(f"difficulty.{drawn.results.trial.scenario.difficulty}")
    fits = [point for point in curve.points if _is_as_wanted(point)]
    best = min(fits or curve.points, key=lambda p: (abs(band.miss(p.wins.value)), abs(p.number - drawn.number)))
    fitting = tuple(point.number for point in fits)
    parts = [msg("questions.now", n=drawn.number, wins=percent(drawn.wins.value))]
    if best is not drawn:
        parts.append(msg("questions.then", n=best.number, wins=percent(best.wins.value), interval=interval(best.wins)))
    parts.append(msg("questions.wish", wanted=wanted, least=percent(band.least), most=percent(band.most)))
    if len(fitting) > 1:
        parts.append(msg("questions.fitting", numbers=fitting))
    if curve.full:
        parts.append(msg("questions.no_room", n=curve.points[-1].number))
    if not curve.complete:
        return Remark("neutral", msg("questions.unfinished"), sentences(*parts))
    title = msg("questions.fits" if fitting else "questions.nearest", enemy=enemy, n=best.number, wanted=wanted)
    return Remark("good" if fitting else "warning", title, sentences(*parts))


def ranking_remark(ranking: Ranking) -> Remark:
    real = [worth for worth in ranking.worths if worth.finding == "real"]
    wins = ranking.baseline.wins(ranking.baseline.players).value
    key = "questions.measured" if real else "questions.measured_nothing"
    parts = [msg(key, wins=percent(wins), real=len(real), n=len(ranking.worths))]
    if not _ONE_SIDED < wins < 1 - _ONE_SIDED:
        parts.append(msg("questions.one_sided"))
    if not ranking.complete:
        title = msg("questions.unfinished")
    else:
        title = msg("questions.most", name=real[0].factor.name) if real else msg("questions.nothing")
    return Remark("neutral", title, sentences(*parts))


def points(share: float) -> Message:
    whole = round(100 * share)
    return msg("questions.signed", sign="+" if whole > 0 else "−" if whole else "", n=abs(whole))


def worth_figure(worth: Worth) -> Message:
    return msg("report.points", n=points(worth.change))


def worth_detail(worth: Worth) -> Message:
    if worth.finding == "idle":
        return msg("questions.idle_detail", battles=worth.battles)
    shares = {"having": percent(worth.wins_with), "lacking": percent(worth.wins_without)}
    return msg("questions.detail", low=points(worth.low), high=points(worth.high), battles=worth.battles, **shares)


def worth_colour(worth: Worth) -> Colour:
    return MUTED if worth.finding != "real" else GOOD if worth.change > 0 else DANGER


def worth_scale(ranking: Ranking) -> float:
    """The change that fills half a bar."""
    return max([0.1, *(abs(end) for worth in ranking.worths for end in (worth.low, worth.high))])


def worth_groups(ranking: Ranking) -> list[tuple[Message, list[Worth]]]:
    findings = dict.fromkeys(worth.finding for worth in ranking.worths)
    return [(msg(f"questions.{each}"), [w for w in ranking.worths if w.finding == each]) for each in findings]


def skipped_lines(ranking: Ranking) -> list[Message]:
    """One for each reason."""
    reasons: dict[str, list[Factor]] = {}
    for factor in ranking.skipped:
        reasons.setdefault(factor.moot.key if factor.moot else "", []).append(factor)
    lines = []
    for factors in reasons.values():
        names = tuple(factor.name for factor in factors[:_MOST_NAMED])
        more = (msg("editor.more_findings", n=len(factors) - _MOST_NAMED),) * (len(factors) > _MOST_NAMED)
        lines.append(msg("questions.skipped_line", why=factors[0].moot or "", names=names + more))
    return lines


def on_the_map(ranking: Ranking) -> list[Worth]:
    return [worth for worth in ranking.worths if worth.factor.hexes]
