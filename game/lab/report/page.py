"""Gathering all that the page shows, and writing it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game.bundled import ASSETS
from game.draw.painter import BoardPainter
from game.draw.palette import MUTED
from game.engine.start import new_fight
from game.files.atomic import write_atomically
from game.files.formats.rulesets import default_rules
from game.lab.advice import charts
from game.lab.advice.compare import Comparison, compare
from game.lab.advice.figures import percent
from game.lab.advice.plans import PlanChart, RouteLine, plan_charts, route_lines
from game.lab.advice.remark import Remark
from game.lab.advice.summary import conditions, endings, length
from game.lab.advice.verdict import CAVEAT, verdict
from game.lab.battles.notable import notable_battles
from game.lab.battles.results import Results
from game.lab.battles.tactics import tactics_of
from game.lab.battles.trial import Trial, refuse_trial
from game.lab.checks.problems import check_map
from game.lab.heat.catalogue import with_doors_open
from game.lab.progress import Progress
from game.lab.questions import telling
from game.lab.questions.telling import Answers
from game.lab.report import pictures
from game.lab.report.atlas import Row, heat_rows, trace_rows
from game.lab.report.changes import changes, hex_names, rule_changes
from game.lab.report.histograms import histograms
from game.model.fight import Fight
from game.model.heat import HeatMap
from game.model.message import Message, Name, msg
from game.model.problem import Problem
from game.words import language, named, say, tr

if TYPE_CHECKING:
    from jinja2 import Environment
_HEAT_SHARE = 0.7  # of the work; the rest is drawing


class Subject(NamedTuple):
    trial: Trial
    results: Results | None  # None: no battles were fought
    label: str = ""  # what tells it from another of the same name, such as its file
    answers: Answers = Answers()


class Summary(NamedTuple):
    """The report's conclusion, which is also told outside the page."""

    verdicts: list[list[Remark]]
    comparison: Comparison | None


class _Column(NamedTuple):
    """What the page says of one subject."""

    name: Name
    label: str
    fight: Fight
    problems: list[Problem]
    remarks: list[Remark]
    results: Results | None
    drawn: Results | None
    rules: list[Message]  # where they are not the usual ones
    plans: list[PlanChart]
    routes: list[RouteLine]
    answers: Answers


def write_report(path: Path, subjects: Sequence[Subject], progress: Progress = lambda share: None) -> Summary:
    columns = [_column(subject) for subject in subjects]
    fights = [with_doors_open(column.fight) for column in columns]
    drawn = [column.drawn for column in columns]
    heat = heat_rows(fights, drawn[0], lambda share: progress(share * _HEAT_SHARE))
    traces = trace_rows(drawn)
    rows = _drawn_rows([*traces, *heat], fights, lambda share: progress(_HEAT_SHARE + share * (1 - _HEAT_SHARE)))
    fought = [results for results in drawn if results]
    comparison = compare(*fought) if len(fought) == 2 else None
    page = _environment().get_template("page.html")
    text = page.render(
        columns=columns,
        comparison=comparison,
        changes=changes(*(subject.trial for subject in subjects)) if len(subjects) == 2 else [],
        histograms=histograms(drawn),
        traces=rows[: len(traces)],
        heat=rows[len(traces) :],
    )
    write_atomically(path, text.encode(errors="replace"))
    return Summary([column.remarks for column in columns], comparison)


def _column(subject: Subject) -> _Column:
    trial = subject.trial
    results = subject.results if subject.results and subject.results.battles else None
    problems = check_map(trial.scenario, trial.rules)
    remarks = verdict(problems, results)
    if results is None:
        remarks.append(Remark("neutral", msg("report.no_battles"), refuse_trial(trial) or msg("report.not_fought")))
    fight = new_fight(trial.scenario, trial.rules, fog=False, lenient=True)
    rules, drawn = rule_changes(default_rules(), trial.rules), results and results.as_drawn
    plans, routes = [], []
    if results:
        tactics = tactics_of(results)
        plans, routes = plan_charts(results, tactics), route_lines(results, tactics)
    name = Name(trial.scenario.name)
    return _Column(name, subject.label, fight, problems, remarks, results, drawn, rules, plans, routes, subject.answers)


def _drawn_rows(
    rows: list[Row], fights: list[Fight], progress: Progress
) -> list[list[tuple[HeatMap, pictures.Figure] | None]]:
    drawn, painters = [], [BoardPainter() for _ in fights]
    for done, row in enumerate(rows):
        progress(done / len(rows))
        cells = zip(row, fights, painters, strict=True)
        drawn.append([(heat, pictures.heat_figure(on, heat, by)) if heat else None for heat, on, by in cells])
    return drawn


def _in_words(value: object) -> object:
    """The template may hold a message or a name as it is. It is escaped afterwards, like any other text."""
    return say(value) if isinstance(value, Message) else named(value.text) if isinstance(value, Name) else value


def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined  # megabytes that a fight never needs

    environment = Environment(
        loader=FileSystemLoader(ASSETS / "report"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_in_words,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers = tr, named, language, percent, conditions, endings, length, notable_battles, hex_names
    environment.globals |= {helper.__name__: helper for helper in helpers}
    environment.globals |= {
        "charts": charts,
        "pictures": pictures,
        "telling": telling,
        "caveat": CAVEAT,
        "muted": MUTED,
    }
    return environment
