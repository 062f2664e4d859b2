"""From a map and a wish to proposals, with progress and a way to stop."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from game.lab.balance.budget import budget_for
from game.lab.balance.cover import cover_edits
from game.lab.balance.edits import Edit, MadeEdit, Scope
from game.lab.balance.enemies import EnemyEdits
from game.lab.balance.fittings import door_edits, light_edits
from game.lab.balance.forecast import SOURCE
from game.lab.balance.referee import PoolReferee
from game.lab.balance.search import Search, Standing
from game.lab.balance.site import Site
from game.lab.balance.wish import Wish
from game.lab.battles.chance import Share
from game.lab.battles.pool import open_pool
from game.lab.battles.trial import Trial, refuse_trial, usual_battles
from game.lab.checks.problems import check_map
from game.lab.party import Party
from game.lab.progress import Progress
from game.model.message import HexfireError, msg
from game.model.scenario import Scenario


class Proposal(NamedTuple):
    scenario: Scenario
    changes: tuple[MadeEdit, ...]  # none if the map is already as wished
    wins: Share
    measured: bool = True  # else `wins` is only what the search saw


class BalanceResult(NamedTuple):
    wish: Wish
    wins: Share = Share(0, 0)  # of the map as drawn
    proposals: tuple[Proposal, ...] = ()  # the best first; if none meets the wish, the nearest alone
    candidate: Proposal | None = None  # the one that is being measured
    complete: bool = False
    stalled: bool = False  # some versions were passed over for their draws
    pinned: bool = False  # the map has pins

    def meets(self, proposal: Proposal) -> bool:
        return not self.wish.near.miss(proposal.wins.value)

    @property
    def reached(self) -> bool:
        return any(map(self.meets, self.proposals))


class _Stopped(Exception):
    """Leaves the search where it stands."""


def edits_of(site: Site, only: Scope | None = None) -> list[Edit]:
    """In the order in which they are made: the ground first, so that tokens are placed on it as it will be."""
    ground = [*cover_edits(site), *light_edits(site), *door_edits(site)] if only != "enemies" else []
    return [*ground, *EnemyEdits(site).all()] if only != "ground" else ground


class Balancer:
    """`run` blocks; `findings` may be read meanwhile from any thread, and `cancel` called from a signal handler too."""

    def __init__(
        self, trial: Trial, wish: Wish, only: Scope | None = None, party: Party = (), jobs: int | None = None
    ) -> None:
        if refusal := refuse_trial(trial):
            raise HexfireError(refusal)
        if errors := [found.message for found in check_map(trial.scenario, trial.rules) if found.severity == "error"]:
            raise HexfireError(msg("balance.mend_first", cause=errors[0]))
        self.trial, self.cancelled = trial, False
        self.findings = BalanceResult(wish, pinned=bool(trial.scenario.pinned))
        self._only, self._party, self._jobs = only, party, jobs
        self._budget = budget_for(usual_battles(trial.scenario), wish.aim)

    def cancel(self) -> None:
        self.cancelled = True

    def run(
        self, progress: Progress = lambda share: None, on_news: Callable[[BalanceResult], None] = lambda findings: None
    ) -> BalanceResult:
        def pulse(fought: int) -> None:
            progress(min(1.0, fought / self._budget.total))
            if self.cancelled:
                raise _Stopped

        def tell(standing: Standing) -> None:
            proposals = tuple(Proposal(*referee.versions[version], wins) for version, wins in standing.offers)
            found = standing.candidate
            candidate = Proposal(*referee.versions[found[0]], found[1], measured=False) if found else None
            self.findings = self.findings._replace(
                wins=standing.source, proposals=proposals, candidate=candidate, stalled=standing.stalled
            )
            on_news(self.findings)

        with suppress(_Stopped), open_pool(self._jobs, pulse) as pool:
            referee = PoolReferee(pool, self.trial, self._party)
            referee.choose_plans(SOURCE)
            first_look = referee.measure(SOURCE, self._budget.first_look)
            referee.edits = edits_of(Site(self.trial.scenario, self.trial.rules, referee.traces), self._only)
            Search(referee.edits, self.findings.wish, self._budget, referee, tell).run(first_look)
            self.findings = self.findings._replace(complete=True)
        return self.findings
