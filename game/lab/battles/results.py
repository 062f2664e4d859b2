"""A batch's battles, and the figures drawn from them."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from game.lab.battles.battle import EVERY_SIDE, Battle, Incident, Trace, TraceKind
from game.lab.battles.chance import Share
from game.lab.battles.playbook import Playbook
from game.lab.battles.swap import start_of
from game.lab.battles.trial import Trial
from game.model.token import Token

Traces = dict[Trace, Counter[int]]  # by `Grid.index`: in how many of the battles on the map as drawn


class Results(Struct, frozen=True):
    trial: Trial
    sides: tuple[str, ...]  # all of the map's, even one whose tokens start out
    asked: int
    battles: tuple[Battle, ...]
    traces: Traces
    playbooks: tuple[Playbook, ...] = ()  # by `Battle.shift`; none if no tournament was held

    @property
    def complete(self) -> bool:
        return len(self.battles) >= self.asked

    @property
    def players(self) -> str:
        return self.trial.players_side

    @property
    def tokens(self) -> list[Token]:
        return [token for token in self.trial.scenario.tokens if not token.out]

    @property
    def party(self) -> list[Token]:
        players = self.players
        return [token for token in self.tokens if token.side == players and token.fights]

    def trace(self, kind: TraceKind, side: str = EVERY_SIDE) -> Counter[int]:
        return self.traces.get((kind, side), Counter())

    @property
    def as_drawn(self) -> "Results":
        return self.shifted(0) if self.trial.swap else self

    def shifted(self, shift: int) -> "Results":
        """Only the battles of one arrangement of the starts."""
        battles = tuple(battle for battle in self.battles if battle.shift == shift)
        return replace(self, battles=battles, asked=len(range(shift, self.asked, len(self.trial.sides))))

    def share(self, holds: Callable[[Battle], bool]) -> Share:
        return Share(sum(map(holds, self.battles)), len(self.battles))

    def wins(self, side: str) -> Share:
        return self.share(lambda battle: battle.winner == side)

    def wins_from(self, start: str) -> Share:
        """The wins of whoever began on that side's starting hexes."""
        sides = self.trial.sides
        return self.share(lambda each: each.winner is not None and start_of(sides, each.winner, each.shift) == start)

    @property
    def draws(self) -> Share:
        return self.share(lambda battle: battle.winner is None)

    @property
    def timeouts(self) -> Share:
        return self.share(lambda battle: battle.reason == "round_limit")

    @property
    def won_on_time(self) -> Share:
        return self.share(lambda battle: battle.won_on_time)

    @property
    def endings(self) -> list[tuple[str, Share]]:
        """Each reason for which battles ended, the commonest first. An objective has its place even if never met."""
        counts = Counter(battle.reason for battle in self.battles)
        if self.trial.scenario.objective.kind != "eliminate":
            counts.setdefault("objective", 0)
        return [(reason, Share(count, len(self.battles))) for reason, count in counts.most_common()]

    def out(self, token_id: int) -> Share:
        return self.share(lambda battle: token_id in battle.out)

    def escaped(self, token_id: int) -> Share:
        return self.share(lambda battle: token_id in battle.escaped)

    @property
    def leavers(self) -> list[Token]:
        """Those who may leave the board by an exit."""
        objective = self.trial.scenario.objective
        if objective.kind != "reach" or objective.count == 1:
            return []
        return [token for token in self.tokens if self.trial.swap or token.side == (objective.side or self.players)]

    @property
    def party_losses(self) -> list[int]:
        """For each battle, how many of the party went out."""
        party = {token.id for token in self.party}
        return [len(party.intersection(battle.out)) for battle in self.battles]

    @property
    def players_out(self) -> list[Share]:
        """The battles that left none of the party out, then one, and so on up to all."""
        counts = Counter(self.party_losses)
        return [Share(counts[lost], len(self.battles)) for lost in range(len(self.party) + 1)]

    def bitten(self, incident: Incident) -> Share:
        """The battles in which that happened at least once."""
        return self.share(lambda battle: battle.count(incident) > 0)

    def total(self, incident: Incident) -> int:
        return sum(battle.count(incident) for battle in self.battles)

    def per_battle(self, incident: Incident) -> float:
        return self.total(incident) / max(1, len(self.battles))

    @property
    def rounds(self) -> list[int]:
        return sorted(battle.rounds for battle in self.battles)

    @property
    def mean_rounds(self) -> float:
        return sum(battle.rounds for battle in self.battles) / max(1, len(self.battles))

    def rounds_at(self, share: float) -> int:
        """The length that this share of the battles do not pass: 0.5 is the median."""
        rounds = self.rounds
        return rounds[round(share * (len(rounds) - 1))] if rounds else 0
