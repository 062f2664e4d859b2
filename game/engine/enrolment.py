"""Who is in the order when a fight starts. The others stand by."""

from game.engine.alerts import enemies_seen, with_groups
from game.engine.commands import StartFight
from game.knowledge.sight import known_enemies
from game.model.fight import Fight


def enrolled(fight: Fight, command: StartFight) -> frozenset[int]:
    """The ids of those who would roll initiative. Whoever is already alerted is among them, unless left out."""
    tokens = fight.fighters
    seen = enemies_seen(fight, fight.manned)
    if command.everyone:
        ids = with_groups(fight, {token for token, _ in seen}) | {each.id for each in tokens if each.orders != "wait"}
    else:
        players = {token.id for token in fight.tokens if token.side == fight.players}
        met = {token for token, enemy in seen if enemy in players}
        ids = with_groups(fight, met | {enemy.id for enemy in known_enemies(fight, fight.players)}) | players
    return ((ids | fight.alerted | command.add) - command.leave_out).intersection(token.id for token in tokens)
