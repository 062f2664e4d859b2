"""Sentences about a batch, for the terminal and the report alike."""

from game.lab.figures import decimal, percent
from game.lab.results import Results
from game.model.message import Message, Name, msg


def conditions(results: Results) -> Message:
    """All that it takes, beside the map and the rules, to fight the same battles again."""
    trial = results.trial
    parts = [msg("lab.battle_count", battles=len(results.battles)), msg("lab.seed", seed=trial.seed)]
    if trial.swap:
        parts.append(msg("lab.swapped"))
    parts += [msg(f"lab.played_{player}", side=Name(side)) for side, player in trial.players.items()]
    return msg("lab.list", parts=tuple(parts))


def length(results: Results) -> Message:
    return msg(
        "lab.length",
        mean=decimal(results.mean_rounds),
        least=results.rounds_at(0),
        most=results.rounds_at(1),
        timeouts=percent(results.timeouts.value),
    )
