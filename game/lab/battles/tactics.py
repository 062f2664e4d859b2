"""How a map was played: what each side followed, how its other plans fared, and the ways that they took."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.bots.plans import OWN_JUDGEMENT, Plan
from game.knowledge.briefing import attacking_side
from game.lab.battles.chance import Share
from game.lab.battles.planning.candidates import middle_of, planners, route_takers
from game.lab.battles.planning.routes import Path, path_by
from game.lab.battles.playbook import Pairing, Playbook
from game.lab.battles.results import Results
from game.lab.battles.trial import Arena, Trial
from game.lab.battles.ways import Landmark, landmarks, most_apart
from game.model.fight import Fight
from game.model.token import Token


class Way(NamedTuple):
    path: Path
    landmark: Landmark


class Attempt(NamedTuple):
    plan: Plan
    against: Plan
    wins: Share  # of the side that follows `plan`


class Conduct(Struct, frozen=True):
    """How one side was played."""

    side: str
    follows: str  # "plan", "judgement" (no tournament was held), "orders", or the baseline that plays it
    plan: Plan = OWN_JUDGEMENT
    under_orders: tuple[Token, ...] = ()
    chosen: Attempt | None = None  # with the batch's own figure
    others: tuple[Attempt, ...] = ()  # with the tournament's, the best first
    favoured: Path = ()  # the waypoints of the way that it mostly took, if its plan sets none


class Tactics(Struct, frozen=True):
    conducts: tuple[Conduct, ...]  # the attacker's first
    ways: dict[Path, Way]  # the attacker's, by their waypoints
    ordered_paths: tuple[tuple[Token, Path], ...]  # the routes of the map's orders, each with the first to have it

    @property
    def attacker(self) -> Conduct:
        return self.conducts[0]


def tactics_of(results: Results) -> Tactics:
    """On the map as drawn."""
    tactics = tactics_in(results.trial, results.playbooks)
    if not results.playbooks:
        return tactics
    drawn, playbook = results.as_drawn, results.playbooks[0]
    conducts = [_with_attempts(each, playbook, drawn) if each.follows == "plan" else each for each in tactics.conducts]
    if not playbook.attack.route:
        conducts[0] = replace(conducts[0], favoured=_favoured(drawn, playbook.attacker, tactics.ways))
    return replace(tactics, conducts=tuple(conducts))


def tactics_in(trial: Trial, playbooks: Sequence[Playbook], number: int = 1) -> Tactics:
    """In that battle of the batch, without any figure."""
    arena = Arena(trial)
    bout = arena.bout(number, playbooks)
    fight, playbook = arena.start(bout.shift), bout.playbook
    attacker = playbook.attacker if playbook else attacking_side(fight)
    sides = sorted(trial.sides, key=lambda side: side != attacker)
    conducts = tuple(_conduct(fight, side, trial.players.get(side, "bot"), playbook) for side in sides)
    return Tactics(conducts, _ways(fight, playbook) if playbook else {}, _ordered_paths(fight, conducts))


def _conduct(fight: Fight, side: str, player: str, playbook: Playbook | None) -> Conduct:
    if player != "bot":
        return Conduct(side, player)
    ordered = tuple(token for token in fight.on_board if token.side == side and token.orders)
    if not planners(fight, {side}) and not (playbook and playbook.plan_of(side).route):
        return Conduct(side, "orders", under_orders=ordered)
    if playbook is None:
        return Conduct(side, "judgement", under_orders=ordered)
    return Conduct(side, "plan", playbook.plan_of(side), ordered)


def _ways(fight: Fight, playbook: Playbook) -> dict[Path, Way]:
    plans = (*(pairing.attack for pairing in playbook.tried), playbook.attack)
    routes = list(dict.fromkeys(plan.route for plan in plans if plan.route))
    paths = [path_by(fight, middle_of(fight, route_takers(fight, playbook.attacker)), route) for route in routes]
    return dict(zip(routes, map(Way, paths, landmarks(fight, paths)), strict=True))


def _favoured(drawn: Results, side: str, ways: dict[Path, Way]) -> Path:
    """The one way, if there is one, whose most distinct part the side walked by in most battles."""
    grid, walked, paths = (
        drawn.trial.scenario.board.grid,
        drawn.trace("walked", side),
        [way.path for way in ways.values()],
    )

    def is_usual(path: Path) -> bool:
        spot = most_apart(grid, path, [other for other in paths if other != path])[0]
        return any(2 * walked[grid.index(cell)] > len(drawn.battles) for cell in (spot, *grid.neighbours(spot)))

    usual = [route for route, way in ways.items() if is_usual(way.path)]
    return usual[0] if len(usual) == 1 < len(ways) else ()


def _ordered_paths(fight: Fight, conducts: Sequence[Conduct]) -> tuple[tuple[Token, Path], ...]:
    walkers: dict[tuple[str, Path], Token] = {}
    for conduct in conducts:
        for token in conduct.under_orders:
            if token.route and token.orders in ("advance", "patrol"):
                walkers.setdefault((token.side, token.route), token)
    return tuple((token, path_by(fight, token.at, token.route)) for token in walkers.values())


def _with_attempts(conduct: Conduct, playbook: Playbook, drawn: Results) -> Conduct:
    attacker = playbook.attacker
    if conduct.side == attacker:
        chosen = Attempt(playbook.attack, playbook.defence, drawn.wins(attacker))
        tried = [Attempt(each.attack, each.defence, each.attacker_wins) for each in _attacks(playbook)]
    else:
        wins = drawn.share(lambda battle: battle.winner not in (None, attacker))
        chosen = Attempt(playbook.defence, playbook.attack, wins)
        tried = [Attempt(each.defence, each.attack, each.defender_wins) for each in _defences(playbook)]
    others = sorted((each for each in tried if each.plan != chosen.plan), key=lambda each: -each.wins.value)
    return replace(conduct, chosen=chosen, others=tuple(others))


def _attacks(playbook: Playbook) -> list[Pairing]:
    """Each against the chosen defence. Lamps are settled last, so an early loser met it before they were."""
    kept: dict[Plan, Pairing] = {}
    for defence in (playbook.defence, replace(playbook.defence, lamps="judge")):
        for pairing in playbook.tried:
            if pairing.defence == defence:
                kept.setdefault(pairing.attack, pairing)
    return list(kept.values())


def _defences(playbook: Playbook) -> list[Pairing]:
    """Each against the attack that did best against it."""
    ranked = sorted(
        playbook.tried, key=lambda each: (each.attacker_wins.value, -each.defender_wins.value, each.battles)
    )
    return list({pairing.defence: pairing for pairing in ranked}.values())
