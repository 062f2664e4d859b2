"""Edits to the enemies: one fewer, one more, or a group that starts elsewhere."""

from collections.abc import Hashable, Iterator
from functools import partial
from itertools import islice
from math import log, sqrt

from msgspec.structs import replace

from game.editing.things import added, with_thing
from game.grid.hexes import Hex
from game.lab.balance.edits import Edit, Edited, MadeEdit
from game.lab.balance.site import Site
from game.model.message import Name, msg
from game.model.ruleset import HazardKind
from game.model.scenario import Scenario
from game.model.token import Token
from game.rules.crews import seated
from game.rules.hazards import met_by_staying
from game.rules.placing import occupants
from game.space.layout import layout_of
from game.space.room import fits

_ODDS_BY_STRENGTH = 6  # the players' odds go roughly as this power of the enemies' strength
_TOGETHER = 4  # hexes within which enemies without a group count as one
_ELBOW_ROOM = 4  # steps from its like within which a token is placed
_MOST_GROUPS, _MOST_KINDS, _MOST_ADDED, _MOST_REMOVED = 6, 12, 6, 10
_MOVES = (3, 6)  # steps
_NEAREST_START = 4  # steps from the party


class EnemyEdits:
    def __init__(self, site: Site) -> None:
        self.site = site
        rings = site.rings(token.at for token in site.party)
        self.steps = {cell: steps for steps, ring in enumerate(rings) for cell in ring}
        self.in_view = site.layout.visible_to(site.party)
        self.strength = sum(map(_strength, site.enemies))

    def all(self) -> Iterator[Edit]:
        """Removals, moves, then additions, so that a newcomer stands by its like wherever they end up."""
        groups = sorted(self._groups(), key=len, reverse=True)
        kinds = sorted((kind for group in groups for kind in by_sheet(group)), key=len, reverse=True)[:_MOST_KINDS]
        for kind in kinds:
            yield from self._removals(kind)
        for group in groups[:_MOST_GROUPS]:
            yield from self._moves(group)
        for kind in kinds:
            yield from self._additions(kind)

    def _groups(self) -> list[list[Token]]:
        groups: list[list[Token]] = []
        for token in self.site.enemies:
            joined = [group for group in groups if any(self._are_together(token, other) for other in group)]
            groups = [group for group in groups if group not in joined]
            groups.append([*(other for group in joined for other in group), token])
        return groups

    def _are_together(self, a: Token, b: Token) -> bool:
        if (a.side, a.group) != (b.side, b.group):
            return False
        return bool(a.group) or (self.site.grid.distance(a.at, b.at) <= _TOGETHER and self.site.layout.sees(a.at, b.at))

    def _removals(self, kind: list[Token]) -> Iterator[Edit]:
        free = [token for token in reversed(kind) if not self.site.is_pinned(token.hexes(self.site.grid))]
        edit, left = None, self.strength
        for token in free[: min(_MOST_REMOVED, len(self.site.enemies) - 1)]:
            guess = _ODDS_BY_STRENGTH * log(left / (left - _strength(token)))
            left -= _strength(token)
            touches = frozenset({("number", kind[0].id)} if edit is None else ())
            yield (
                edit := Edit(partial(remove_enemy, token), _theme("remove", token), guess, _doubt(guess), touches, edit)
            )

    def _additions(self, kind: list[Token]) -> Iterator[Edit]:
        edit, total = None, self.strength
        for number in range(min(_MOST_ADDED, 2 + 2 * len(kind))):
            like = kind[number % len(kind)]
            guess = -_ODDS_BY_STRENGTH * log(1 + _strength(like) / total)
            total += _strength(like)
            touches = frozenset({("number", kind[0].id)} if edit is None else ())
            yield (edit := Edit(partial(self.add_like, like), _theme("add", like), guess, _doubt(guess), touches, edit))

    def add_like(self, like: Token, scenario: Scenario) -> Edited | None:
        like = next(token for token in scenario.tokens if token.id == like.id)
        if (at := self._room_for(scenario, like, like.at)) is None:
            return None
        scenario, token = added(scenario, replace(like, at=at))
        assert isinstance(token, Token)
        for rider in [each for each in scenario.tokens if each.aboard == like.id]:
            scenario = added(scenario, seated(rider, token, rider.seat))[0]
        words = msg("balance.add_enemy", name=Name(token.name), hex=at.name)
        if like.group:
            words = msg("balance.add_to_group", name=Name(token.name), hex=at.name, group=Name(like.group))
        return scenario, MadeEdit("added", words, token.hexes(self.site.grid))

    def _moves(self, group: list[Token]) -> Iterator[Edit]:
        site, leader = self.site, group[0]
        if leader.at not in self.steps or any(site.is_pinned(token.hexes(site.grid)) for token in group):
            return
        rings, now = list(islice(site.rings([leader.at]), max(_MOVES) + 1)), self.steps[leader.at]
        goals: dict[Hex, str] = {}
        for ring in (rings[steps] for steps in _MOVES if steps < len(rings)):
            if cells := [cell for cell in ring if self._suits(leader, cell)]:
                gain = {cell: self.steps[cell] - now for cell in cells}
                ways = min(cells, key=gain.__getitem__), max(cells, key=gain.__getitem__)
                for cell in (*ways, min(cells, key=lambda cell: abs(gain[cell]))):
                    goals[cell] = "nearer" if gain[cell] < -1 else "farther" if gain[cell] > 1 else "aside"
        doubt = 0.25 + 0.4 * sum(map(_strength, group)) / self.strength
        for goal, way in goals.items():
            start = "start", leader.id
            yield Edit(partial(self._move, group, goal, way), (*start, way), 0, doubt, frozenset({start}))

    def _move(self, group: list[Token], goal: Hex, way: str, scenario: Scenario) -> Edited | None:
        members = [token for token in scenario.tokens if token in group]
        rest = replace(
            scenario, tokens=tuple(token for token in scenario.tokens if token not in members and not token.seat)
        )
        places = []
        for token in members:
            if (at := self._room_for(rest, token, goal)) is None:
                return None
            rest, scenario = (with_thing(each, replace(token, at=at)) for each in (rest, scenario))
            places.append(at)
        origins = tuple(token.at for token in members)
        if set(places) == set(origins):
            return None
        names = tuple(Name(token.name) for token in members)
        who = msg("balance.group", group=Name(members[0].group)) if members[0].group else names
        words = msg(f"balance.move_{way}", who=who, hex=places[0].name)
        return scenario, MadeEdit("moved", words, tuple(places), origins)

    def _room_for(self, scenario: Scenario, token: Token, near: Hex) -> Hex | None:
        """A free hex in the same room. It is no more exposed than the token was, if that can be helped."""
        site, layout = self.site, layout_of(scenario.board, self.site.rules)
        taken, shut = occupants(site.grid, scenario.tokens), layout.with_open(frozenset())
        places = [
            (steps + 2 * (cell in self.in_view and token.at not in self.in_view), -self.steps.get(cell, 0), cell)
            for steps, ring in enumerate(islice(site.rings([near]), _ELBOW_ROOM + 2 * token.large))
            for cell in ring
            if self._suits(token, cell) and fits(shut, token, cell) and shut.sees(near, cell)
            if taken.keys().isdisjoint(token.hexes(site.grid, cell))
        ]
        return min(places)[-1] if places else None

    def _suits(self, token: Token, cell: Hex) -> bool:
        """Whether a designer might put it there: not on a pin, off its post, on the goal, by the party or in harm."""
        site = self.site
        post, goal = token.area if token.orders == "hold" else frozenset(), site.scenario.objective.hexes
        least = min(_NEAREST_START, self.steps.get(token.at, 0))
        return (
            not site.is_pinned(token.hexes(site.grid, cell))
            and (cell in post or token.at not in post)
            and (cell not in goal or token.at in goal)
            and self.steps.get(cell, least) >= least
            and self._perils(token, cell) <= self._perils(token, token.at)
        )

    def _perils(self, token: Token, cell: Hex) -> set[HazardKind]:
        return set(met_by_staying(self.site.start, token, cell))


def remove_enemy(token: Token, scenario: Scenario) -> Edited | None:
    rest = tuple(other for other in scenario.tokens if token.id not in (other.id, other.aboard))
    if not any(other.side == token.side and other.fights for other in rest):
        return None
    words = msg("balance.remove_enemy", name=Name(token.name), hex=token.at.name)
    return replace(scenario, tokens=rest), MadeEdit("removed", words, token.hexes(scenario.board.grid))


def by_sheet(group: list[Token]) -> list[list[Token]]:
    """These tokens, with those together that have one sheet."""
    kinds: dict[object, list[Token]] = {}
    for token in group:
        kinds.setdefault(_sheet(token), []).append(token)
    return list(kinds.values())


def _sheet(token: Token) -> object:
    return token.side, token.habilite, token.tir, token.combat, token.force_vitale, token.armour, token.weapons


def _theme(verb: str, token: Token) -> tuple[Hashable, ...]:
    return verb, token.group, _sheet(token)


def _strength(token: Token) -> float:
    """Lanchester's measure: the root of how long it lasts times how hard it hits."""
    blows = (
        max(1, token.habilite + (token.combat if weapon.melee else token.tir)) * weapon.damage.mean / (1 + weapon.melee)
        for weapon in token.weapons
    )
    return sqrt(token.force_vitale * (1 + token.armour / 3) * max([1.0, *blows]))


def _doubt(guess: float) -> float:
    return 0.15 + 0.3 * abs(guess)
