"""What was changed from one map, or one ruleset, to another."""

import json
from collections.abc import Iterator
from itertools import pairwise

from msgspec import to_builtins
from msgspec.structs import replace

from game.grid.hexes import Hex, reading_order
from game.lab.battles.trial import Trial
from game.model.board import Board
from game.model.message import Message, msg
from game.model.ruleset import Cover, Ruleset
from game.model.scenario import Scenario
from game.model.token import Token, with_orders_of
from game.rules.hazards import merged
from game.rules.light import board_light

_MOST_LISTED = 12


def hex_names(cells: list[Hex] | tuple[Hex, ...]) -> tuple[str, ...]:
    return (*(cell.name for cell in cells[:_MOST_LISTED]), *["…"] * (len(cells) > _MOST_LISTED))


def changes(first: Trial, second: Trial) -> list[Message]:
    a, b = first.scenario, second.scenario
    if a.board.grid != b.board.grid:
        return [msg("report.other_grid"), *rule_changes(first.rules, second.rules)]
    found = [*_board_changes(first, second), *_token_changes(a.tokens, b.tokens)]
    if _terms(a) != _terms(b):
        found.append(msg("report.other_objective"))
    if a.difficulty != b.difficulty:
        was, now = (msg(f"difficulty.{each.difficulty}") for each in (a, b))
        found.append(msg("report.rule", rule=msg("difficulty.wanted"), a=was, b=now))
    return [*found, *rule_changes(first.rules, second.rules)] or [msg("report.no_change")]


def _terms(scenario: Scenario) -> tuple[object, ...]:
    return scenario.objective, scenario.round_limit, scenario.round_limit_winner, scenario.players


def rule_changes(before: Ruleset, after: Ruleset) -> list[Message]:
    """The rules that differ, under the names that they have in a ruleset file."""
    old, new = _entries(before), _entries(after)
    keys = [key for key in old | new if old.get(key) != new.get(key)]
    return [msg("report.rule", rule=key, a=old.get(key, "—"), b=new.get(key, "—")) for key in keys]


def _entries(rules: Ruleset) -> dict[str, str]:
    sections = to_builtins(rules)
    for group in [name for name, section in sections.items() if isinstance(section, tuple)]:
        sections |= {f"{group}.{kind.pop('name')}": kind for kind in sections.pop(group)}
    return {
        f"{name}.{key}": Cover(value).word
        if key.split("_")[-1] == "cover" and name != "modifiers"
        else json.dumps(value)
        for name, section in sections.items()
        for key, value in section.items()
    }


def _board_changes(first: Trial, second: Trial) -> Iterator[Message]:
    a, b = first.scenario.board, second.scenario.board
    if cells := {cell for cell, *_ in _hazards(a) ^ _hazards(b)}:
        yield msg("hazards.others", hexes=hex_names(sorted(cells, key=reading_order)))
    if (old := _segments(a)) != (new := _segments(b)):
        yield msg("report.other_walls", added=len(new - old), removed=len(old - new))
    if cells := {cell for cell, _ in _terrain(a).items() ^ _terrain(b).items()}:
        yield msg("report.other_terrain", hexes=hex_names(sorted(cells, key=reading_order)))
    if a.lifts != b.lifts:
        yield msg("decks.other_lifts")
    lights = list(zip(board_light(a, first.rules), board_light(b, second.rules), strict=True))
    if any(was != now for was, now in lights):
        darker, lighter = sum(now < was for was, now in lights), sum(now > was for was, now in lights)
        yield msg("report.other_light", darker=darker, lighter=lighter)


def _segments(board: Board) -> set[object]:
    return {
        (frozenset(ends), wall.kind, wall.locked, wall.secret, wall.id in board.open_doors)
        for wall in board.walls
        for ends in pairwise(wall.points)
    }


def _terrain(board: Board) -> dict[Hex, str]:
    return {cell: patch.kind for patch in board.terrain for cell in patch.hexes}


def _hazards(board: Board) -> set[tuple[Hex, str, int | None]]:
    return {(cell, patch.kind, patch.rounds) for patch in merged(board.hazards) for cell in patch.hexes}


def _token_changes(before: tuple[Token, ...], after: tuple[Token, ...]) -> Iterator[Message]:
    old, new = ({token.name: token for token in tokens} for tokens in (before, after))
    kept = [(old[name], token) for name, token in new.items() if name in old]
    if added := tuple(token.mention for token in after if token.name not in old):
        yield msg("report.tokens_added", names=added)
    if removed := tuple(token.mention for token in before if token.name not in new):
        yield msg("report.tokens_removed", names=removed)
    if moved := tuple(now.mention for was, now in kept if was.at != now.at):
        yield msg("report.tokens_moved", names=moved)
    if ordered := tuple(now.mention for was, now in kept if with_orders_of(was, now) != was):
        yield msg("report.tokens_ordered", names=ordered)
    # Ids only count the tokens of one file, and a rider's hex already says which vehicle it is in.
    sheets = ((replace(with_orders_of(was, now), id=now.id, at=now.at, aboard=now.aboard), now) for was, now in kept)
    if edited := tuple(now.mention for was, now in sheets if was != now):
        yield msg("report.tokens_edited", names=edited)
