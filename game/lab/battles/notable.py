"""A few battles that are worth watching."""

from game.lab.battles.results import Results
from game.model.message import Message, Name, msg


def notable_battles(results: Results) -> list[tuple[Message, int]]:
    """The battles worth watching, each as its reason and its number. No battle comes twice."""
    battles = sorted(results.as_drawn.battles, key=lambda battle: battle.rounds)
    picks: dict[int, Message] = {}
    for side in (*results.sides, None):
        if won := [battle for battle in battles if battle.winner == side]:
            why = msg("lab.typical_draw") if side is None else msg("lab.typical_win", side=Name(side))
            picks[won[len(won) // 2].number] = why
    if battles:
        picks.setdefault(battles[0].number, msg("lab.shortest"))
        picks.setdefault(battles[-1].number, msg("lab.longest"))
    return [(why, number) for number, why in picks.items()]
