"""What a tournament between plans found."""

from msgspec import Struct

from game.bots.plans import Plan
from game.lab.battles.chance import Share


class Pairing(Struct, frozen=True):
    """One plan of attack against one of defence, in the tournament's own battles."""

    attack: Plan
    defence: Plan
    battles: int
    wins: int  # the attacker's
    losses: int

    @property
    def attacker_wins(self) -> Share:
        return Share(self.wins, self.battles)

    @property
    def defender_wins(self) -> Share:
        return Share(self.losses, self.battles)


class Playbook(Struct, frozen=True):
    """For one arrangement of the starts. All the sides but the attacker share a plan."""

    attacker: str
    attack: Plan
    defence: Plan
    tried: tuple[Pairing, ...] = ()

    def plan_of(self, side: str) -> Plan:
        return self.attack if side == self.attacker else self.defence
