"""The search: screen the likeliest version a little, think again, and measure the few that hold up."""

from collections.abc import Callable, Sequence
from math import log, sqrt
from typing import NamedTuple, Protocol

from game.lab.balance.budget import SearchBudget, battles_for
from game.lab.balance.choosing import Chooser, log_chances
from game.lab.balance.edits import Edit
from game.lab.balance.forecast import SOURCE, Forecast, Margins, Version, chance_of, wins_in
from game.lab.balance.wish import Wish
from game.lab.battles.chance import Share
from game.lab.battles.difficulty import WinBand

MOST_PROPOSALS = 3

_CLEARLY = 1.7  # standard errors
_SOURCE_ERROR = 0.02  # the standard error that will do for the map as drawn
_MORE_DRAWS = 0.1  # than the map as drawn: a version must not get there by stalling the fight
_WORTH_AN_EDIT = 0.004  # of wins, when the wish is out of reach
_MAY_BE_IDLE = 0.06  # of wins: an edit that seems to do less may do nothing
_AS_NEAR = 0.015  # of wins: about the error of a measure, so not worth one more edit
_NO_HOPE, _LITTLE_HOPE = log(1e-4), log(0.02)  # chances at which to stop: without a proposal, and with one


class Referee(Protocol):
    """Fights versions of the map. Each call goes on from the last one for that version."""

    @property
    def spent(self) -> int: ...

    def allows(self, version: Version) -> bool:
        """Whether the edits go together and leave a sound map."""

    def screen(self, version: Version, count: int) -> Margins:
        """On the search's own dice, and with borrowed plans until it has its own."""

    def choose_plans(self, version: Version) -> bool:
        """Holds its tournament. True if that chose the plans that it was screened with."""

    def measure(self, version: Version, count: int) -> Margins:
        """On the dice of `simulate`."""


class Standing(NamedTuple):
    """Where the search has got to."""

    source: Share
    offers: tuple[tuple[Version, Share], ...]  # measured, the best first
    candidate: tuple[Version, Share] | None  # found, and not yet measured
    stalled: bool = False  # some versions were passed over for their draws


class Search:
    def __init__(
        self,
        edits: Sequence[Edit],
        wish: Wish,
        budget: SearchBudget,
        referee: Referee,
        tell: Callable[[Standing], None],
    ) -> None:
        self._edits, self._wish, self._budget, self._referee, self._tell = edits, wish, budget, referee, tell
        self._chooser = Chooser(edits)
        self._screened: dict[Version, Margins] = {}
        self._measured: dict[Version, Margins] = {}
        self._whole: set[Version] = set()  # measured to the end
        self._accepted: list[Version] = []
        self._taken: list[Version] = []  # offered already, so that their like is not sought
        self._tournament = 0  # the battles that the dearest has taken

    def run(self, first_look: Margins) -> None:
        """`first_look` is the start of the measure of the map as drawn, whose tournament has been held."""
        self._measured[SOURCE], self._tournament = first_look, self._referee.spent - len(first_look)
        self._forecast = Forecast(self._edits, self._evidence())
        self._publish()
        if self._holds_up(SOURCE, self._wish.as_it_is, self._budget.measure):
            self._accepted.append(SOURCE)
        else:
            while not self._has_enough() and (version := self._next()) is not None:
                self._try(version)
            if not self._accepted:
                self._settle_for_the_nearest()
        self._measure(SOURCE, self._source_battles())
        self._publish()

    def _source_battles(self) -> int:
        return min(self._budget.second_measure, battles_for(self._estimate(SOURCE), _SOURCE_ERROR))

    def _left(self) -> int:
        owed = max(0, self._source_battles() - len(self._measured[SOURCE]))
        return self._budget.total - self._referee.spent - owed

    def _has_enough(self) -> bool:
        is_late = self._referee.spent >= self._budget.patience
        return bool(self._accepted) and (is_late or len(self._offers()) == MOST_PROPOSALS)

    def _next(self) -> Version | None:
        """None when there is no hope left, or only the battles for one last finalist."""
        left = self._left()
        if left < self._tournament + (self._budget.second_measure if self._accepted else self._budget.measure):
            return None
        self._taken = self._offers() if self._accepted else []
        version = self._chooser.best(self._forecast, self._wish.close, self._evidence(), self._is_open)
        if version is None:
            return None
        hope = log_chances(self._forecast, [version], self._wish.close)[0]
        patient = left > self._budget.total * 0.6 and not self._accepted
        return version if patient or hope > (_LITTLE_HOPE if self._accepted else _NO_HOPE) else None

    def _is_open(self, version: Version) -> bool:
        return (
            version not in self._measured
            and len(self._screened.get(version, ())) < 2 * self._budget.screen
            and not any(len(version) >= len(other) and self._are_alike(version, other) for other in self._taken)
            and not self._stalls(version)
            and self._is_sound(version)
        )

    def _is_sound(self, version: Version) -> bool:
        """If it is not, any edit that spoils the map by itself is tried no more."""
        if self._referee.allows(version):
            return True
        for place in version:
            if self._edits[place].after is None and not self._referee.allows(frozenset({place})):
                self._chooser.banned.add(place)
        return False

    def _try(self, version: Version) -> None:
        margins = self._screened.setdefault(version, [])
        margins += self._referee.screen(version, max(self._budget.step, len(margins) // 2))
        self._forecast = self._fit()
        is_ripe = len(margins) >= self._budget.screen and not self._stalls(version)
        # Only one that could come first must be close: for a second choice, near will do.
        is_second = any(len(other) <= len(version) for other in self._accepted)
        if is_ripe and not (self._wish.as_it_is if is_second else self._wish.close).miss(self._expected(version)):
            if is_second:
                self._promote(version)
                self._holds_up(version, self._wish.near, self._budget.second_measure)
                self._publish()
            else:
                self._try_as_first(version)
        elif not self._accepted:
            self._publish(self._front_runner())

    def _try_as_first(self, version: Version) -> None:
        """Then without an edit that it may owe to the luck of a few battles."""
        self._promote(version)
        if self._holds_up(version, self._wish.close, self._budget.measure):
            self._accepted = [*(other for other in self._accepted if not self._are_alike(version, other)), version]
        self._publish()
        if version not in self._offers() or self._left() < self._tournament + self._budget.measure:
            return
        untried = (less for less in self._chooser.shorter(version) if less not in self._measured)
        gaps = {less: abs(self._expected(less) - self._expected(version)) for less in untried}
        for less in sorted(gaps, key=gaps.__getitem__):
            if gaps[less] < _MAY_BE_IDLE and not self._stalls(less) and self._referee.allows(less):
                self._try_as_first(less)
                return

    def _front_runner(self) -> tuple[Version, Share] | None:
        """Something to show early: the version that is most fought of those that seem near the wish."""
        for version, margins in sorted(self._screened.items(), key=lambda pair: -len(pair[1])):
            is_known = len(margins) >= 2 * self._budget.step and version not in self._measured
            if is_known and not self._wish.near.miss(wins_in(margins).value) and not self._stalls(version):
                return version, wins_in(margins)
        return None

    def _promote(self, version: Version) -> None:
        if screened := self._screened.get(version):
            self._publish((version, wins_in(screened)))
        before = self._referee.spent
        if not self._referee.choose_plans(version):
            self._screened[version] = []
        self._tournament = max(self._tournament, self._referee.spent - before)
        self._measure(version, self._budget.first_look)

    def _holds_up(self, version: Version, band: WinBand, battles: int) -> bool:
        """Measures it by stages, and gives up as soon as it is clearly outside the band."""
        while (done := len(self._measured[version])) < battles:
            wins = wins_in(self._margins(version))
            edge = wins.value - band.miss(wins.value)
            if abs(wins.value - edge) > _CLEARLY * sqrt(edge * (1 - edge) / wins.total):
                return False
            self._measure(version, min(battles, done + self._budget.first_look))
        self._whole.add(version)
        shown = wins_in(self._measured[version]).value
        return not (band.miss(self._estimate(version)) or self._wish.near.miss(shown) or self._stalls(version))

    def _settle_for_the_nearest(self) -> None:
        """One last finalist. A few battles can flatter a version, so its doubt counts against it."""
        has_time = 2 * self._left() >= self._tournament + self._budget.measure
        versions = [each for each in (self._evidence() if has_time else self._measured) if not self._stalls(each)]
        odds, doubt = self._forecast.of(versions)
        below, above = (abs(chance_of(odds + sign * doubt) - self._wish.aim) for sign in (-1, 1))
        version = versions[((below + above) / 2 + [_WORTH_AN_EDIT * len(each) for each in versions]).argmin()]
        if has_time and self._wish.near.miss(self._expected(version)):
            version = self._without_idle_edits(version)
        if version not in self._measured:
            self._promote(version)
        self._measure(version, self._budget.measure)
        self._whole.add(version)

    def _without_idle_edits(self, version: Version) -> Version:
        """A search that falls short piles up whatever might help. What stays must be near the fight, and tell."""
        odds = self._forecast.of([version])[0]
        for less in self._chooser.shorter(version):
            [place] = version - less
            having, lacking = (
                abs(chance_of(odds - lost) - self._wish.aim) for lost in (0, self._forecast.effects[place])
            )
            is_idle = self._edits[place].remote or (lacking - having).item() < _WORTH_AN_EDIT
            if is_idle and self._referee.allows(less) and not (self._margins(less) and self._stalls(less)):
                return self._without_idle_edits(less)
        return version

    def _measure(self, version: Version, up_to: int) -> None:
        margins = self._measured.setdefault(version, [])
        margins += self._referee.measure(version, max(0, up_to - len(margins)))
        self._forecast = self._fit()

    def _publish(self, candidate: tuple[Version, Share] | None = None) -> None:
        offers = tuple((version, wins_in(self._measured[version])) for version in self._offers())
        self._tell(Standing(wins_in(self._measured[SOURCE]), offers, candidate, any(map(self._stalls, self._screened))))

    def _offers(self) -> list[Version]:
        """The accepted, then those that are merely near and have no fewer edits; failing both, the nearest."""
        if SOURCE in self._accepted:
            return [SOURCE]
        whole = sorted((v for v in self._measured if v and v in self._whole and not self._stalls(v)), key=self._miss)
        near = [version for version in whole if not self._wish.near.miss(wins_in(self._measured[version]).value)]
        near.sort(key=lambda version: self._miss(version) + _AS_NEAR * len(version))
        if not self._accepted and self._is_as_near_as_drawn(near):
            return [SOURCE]
        offers = list(self._accepted) or near[:1]
        if not offers:
            # By the figures that are shown: luck in the search must not pass off an edit that does nothing.
            off = {each: abs(wins_in(self._measured[each]).value - self._wish.aim) for each in (SOURCE, *whole[:1])}
            return [version for version in whole[:1] if off[version] < off[SOURCE]]
        for version in near:
            if len(version) >= min(map(len, offers)) and not any(self._are_alike(version, v) for v in offers):
                offers.append(version)
        return sorted(offers[:MOST_PROPOSALS], key=lambda v: (len(v), v not in self._accepted, self._miss(v)))

    def _is_as_near_as_drawn(self, near: list[Version]) -> bool:
        is_near = SOURCE in self._whole and not self._wish.near.miss(wins_in(self._measured[SOURCE]).value)
        return is_near and all(self._miss(SOURCE) <= self._miss(version) for version in near)

    def _margins(self, version: Version) -> Margins:
        return self._screened.get(version, []) + self._measured.get(version, [])

    def _evidence(self) -> dict[Version, Margins]:
        return {version: self._margins(version) for version in (*self._measured, *self._screened)}

    def _fit(self) -> Forecast:
        return Forecast(self._edits, self._evidence(), self._forecast)

    def _estimate(self, version: Version) -> float:
        return wins_in(self._margins(version)).value

    def _expected(self, version: Version) -> float:
        return float(chance_of(self._forecast.of([version])[0])[0])

    def _miss(self, version: Version) -> float:
        return abs(self._estimate(version) - self._wish.aim)

    def _are_alike(self, a: Version, b: Version) -> bool:
        return self._chooser.are_alike(a, b, self._forecast)

    def _stalls(self, version: Version) -> bool:
        draws, usual = (Share(margins.count(0), len(margins)) for margins in map(self._margins, (version, SOURCE)))
        return draws.low > usual.value + _MORE_DRAWS
