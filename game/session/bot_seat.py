"""A bot's seat: it is given a briefing, never the fight, and may send only what its side may."""

from collections.abc import Callable

from game.engine.answers import Refusal
from game.engine.commands import Command
from game.knowledge.briefing import Briefing, briefing_of
from game.model.fight import Fight
from game.session.rights import Role, permitted

Bot = Callable[[Briefing], Command]


def ask_bot(bot: Bot, fight: Fight) -> Command | Refusal:
    """Its command for the token whose turn it is."""
    briefing = briefing_of(fight)
    return permitted(fight, Role(briefing.me.side), bot(briefing))
