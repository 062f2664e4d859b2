"""Sentences about a batch, for the terminal and the report alike."""

from game.lab.advice.figures import decimal, percent
from game.lab.advice.remark import sentences
from game.lab.battles.results import Results
from game.model.message import Message, Name, msg


def conditions(results: Results) -> Message:
    """All that it takes, beside the map and the rules, to fight the same battles again."""
    trial = results.trial
    parts = [msg("lab.battle_count", battles=len(results.battles)), msg("lab.seed", seed=trial.seed)]
    if trial.swap:
        parts.append(msg("lab.swapped"))
    if not trial.rehearse:
        parts.append(msg("plans.none"))
    if trial.own_party:
        parts.append(msg("party.with", names=tuple(token.mention for token in results.party)))
    parts += [msg(f"lab.played_{player}", side=Name(side)) for side, player in trial.players.items()]
    return msg("lab.list", parts=tuple(parts))


def length(results: Results) -> Message:
    rounds = msg(
        "lab.length",
        mean=decimal(results.mean_rounds),
        least=results.rounds_at(0),
        most=results.rounds_at(1),
        timeouts=percent(results.timeouts.value),
    )
    parts = [rounds]
    if results.won_on_time.part:
        parts.append(msg("lab.no_draws_on_time"))
    # A side's wins do not tell whether its objective counts for anything.
    if (met := dict(results.endings).get("objective")) is not None:
        parts.append(msg("lab.objective_met", share=percent(met.value)))
    return sentences(*parts)


def endings(results: Results) -> tuple[Message, ...]:
    return tuple(
        msg("report.ending", reason=msg(f"lab.reason_{reason}"), share=percent(share.value))
        for reason, share in results.endings
    )
