"""One CSV row a battle."""

import csv
import io
import re
from pathlib import Path

from game.files.atomic import write_atomically
from game.lab.battles.battle import INCIDENTS
from game.lab.battles.results import Results
from game.lab.battles.swap import start_of

_COLUMNS = ("battle", "seed", "swapped", "winner", "winner_start", "reason", "rounds", "first_attack", *INCIDENTS)
_WORDY_VALUE = re.compile(r"true|false|vrai|faux|[^\W\d]{3,9}[ ./-]*\d[\d ,./-]*", re.IGNORECASE)  # "March 2" is a date
_FORMULA_AFTER_A_COMMA = re.compile(r',(?=[\s"]*[=+@-])')


def as_text(name: str, separator: str = ",") -> str:
    """An apostrophe before whatever a spreadsheet might take for a formula, a number, a date or a truth value."""
    plain = name[:1].isalpha() and not _WORDY_VALUE.fullmatch(name)
    # Where the list separator is the semicolon, a cell may begin after one.
    safe = name.replace(";", ";'").replace("\t", "\t'")
    if separator != ",":
        safe = _FORMULA_AFTER_A_COMMA.sub(",'", safe)
    return safe if plain or not name else "'" + safe


def write_csv(path: Path, results: Results, separator: str = ",") -> None:
    """Write the battles as CSV, with a byte-order mark, without which Excel garbles accents."""
    text, tokens, sides = io.StringIO(), results.tokens, results.trial.sides
    writer = csv.writer(text, delimiter=separator)
    leavers = results.leavers
    fates = [f"out: {token.name}" for token in tokens] + [f"escaped: {token.name}" for token in leavers]
    writer.writerow([*_COLUMNS, *(as_text(fate, separator) for fate in fates)])
    for battle in results.battles:
        winner = battle.winner or ""
        start = winner and start_of(sides, winner, battle.shift)
        outcome = (
            as_text(winner, separator),
            as_text(start, separator),
            battle.reason,
            battle.rounds,
            battle.first_attack,
        )
        met = [token.id in battle.out for token in tokens] + [token.id in battle.escaped for token in leavers]
        writer.writerow([battle.number, results.trial.seed, battle.shift, *outcome, *battle.incidents, *map(int, met)])
    write_atomically(path, text.getvalue().encode("utf-8-sig", errors="replace"))
