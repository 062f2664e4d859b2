"""A batch's figures, for a person at a terminal."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from game.cli.batches import print_remarks
from game.cli.frame import console
from game.lab.advice.charts import Bar, escape_bars, loss_bars
from game.lab.advice.figures import decimal, interval, percent
from game.lab.advice.plans import plan_charts
from game.lab.advice.summary import conditions, length
from game.lab.advice.verdict import CAVEAT, battle_remarks
from game.lab.battles.battle import INCIDENTS
from game.lab.battles.chance import Share
from game.lab.battles.notable import notable_battles
from game.lab.battles.results import Results
from game.lab.battles.tactics import tactics_of
from game.model.message import Name
from game.words import named, say, tr

_BAR = 20


def print_results(results: Results) -> None:
    out = console()
    out.print(Text.assemble((named(results.trial.scenario.name), "bold"), "  ", say(conditions(results))))
    out.print()
    print_remarks(battle_remarks(results))
    wins = [(named(side), results.wins(side)) for side in results.sides]
    _print_shares(tr("lab.wins"), [*wins, (tr("lab.draws"), results.draws)])
    if results.trial.swap:
        starts = [(tr("lab.start_of", side=Name(side)), results.wins_from(side)) for side in results.trial.sides]
        _print_shares(tr("lab.wins_by_start"), starts)
    out.print(f"\n{say(length(results))}")
    _print_bars(tr("difficulty.losses"), loss_bars(results))
    outs = [(f"{named(token.name)} ({named(token.side)})", results.out(token.id)) for token in results.tokens]
    _print_shares(tr("lab.going_out"), outs)
    _print_bars(tr("lab.escaping"), escape_bars(results.as_drawn))
    _print_incidents(results)
    _print_plans(results)
    picks = tuple(f"{number} ({say(why)})" for why, number in notable_battles(results))
    out.print(f"\n{tr('lab.to_watch', battles=picks)}")
    out.print(say(CAVEAT), style="dim")


def _table(title: str, *headings: str) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column(Text(title), overflow="fold")
    for heading in headings:
        table.add_column(Text(heading), justify="right")
    return table


def _print_shares(title: str, rows: Sequence[tuple[str, Share]]) -> None:
    table = _table(title, tr("lab.battles"), "", tr("lab.interval_heading"), "")
    for name, share in rows:
        bar = Text(("█" * round(share.value * _BAR)).ljust(_BAR, "·"), "cyan")
        table.add_row(Text(name), str(share.part), Text(say(percent(share.value)), "bold"), say(interval(share)), bar)
    console().print("", table)


def _print_bars(title: str, bars: Sequence[Bar]) -> None:
    if bars:
        _print_shares(title, [(say(bar.label), bar.share) for bar in bars])


def _print_plans(results: Results) -> None:
    charts = [chart for chart in plan_charts(results, tactics_of(results)) if chart.bars]
    for chart in charts:
        table = _table(say(chart.summary), tr("lab.battles"), tr("lab.wins"), tr("lab.interval_heading"))
        for bar in chart.bars:
            wins = Text(say(percent(bar.share.value)), "bold")
            table.add_row(Text(say(bar.label)), str(bar.share.total), wins, say(interval(bar.share)))
        console().print("", table)
        if chart.note:
            console().print(say(chart.note), style="dim")
    if charts:
        console().print(f"\n{tr('plans.few_battles')}", style="dim")


def _print_incidents(results: Results) -> None:
    table = _table(tr("lab.house_rules"), tr("lab.per_battle"), tr("lab.at_least_once"))
    for incident in INCIDENTS:
        mean = tr("lab.number", n=decimal(results.per_battle(incident)))
        table.add_row(tr(f"lab.{incident}"), mean, say(percent(results.bitten(incident).value)))
    console().print("", table)
