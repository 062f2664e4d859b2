"""A fight on the real screen at 1080p, with its autosave, for the rows that need a window."""

from contextlib import contextmanager
from types import SimpleNamespace

from msgspec.structs import replace

from game.bots.baselines import charge
from game.draw import painter
from game.draw.painter import BoardPainter
from game.engine.commands import EditTokens, StartFight, StopFight
from game.engine.start import new_fight
from game.session.bot_seat import ask_bot
from game.session.history import Session
from game.ui.fight.screen import FightScreen
from game.ui.plugins import FIGHT_PLUGINS
from tests.benchmarks.figures import clock, counts_cpu
from tests.builders import RULES
from tests.ui.driver import Driver

SIZE = (1920, 1080)
_ROUNDS_A_BATTLE = 40


class Sitting(Driver):
    """Only the animations' clock is the driver's, so that nobody waits for them."""

    def __init__(self, scenario):
        if counts_cpu():  # or a hurried frame would be charged for the time that other programs take
            painter.time = SimpleNamespace(perf_counter=clock)
        super().__init__(SIZE)
        self.scenario = scenario
        self.app.push(FightScreen(self.app, Session.of(new_fight(scenario, RULES)), plugins=FIGHT_PLUGINS))
        self.play = self.screen.play
        self.rule(StartFight(everyone=True))
        self.rest()

    def rule(self, command):
        position = self.play.session.position
        self.play.host(command)
        assert self.play.session.position > position, (command, self.play.notice)

    def rest(self):
        """As when the player thinks: animations end, and the picture and the autosave are finished."""
        for _ in range(3):
            self.now += 4
            self.finish_frame()
        assert self.screen.keeper.is_safe()

    def finish_frame(self, *events):
        """A frame in a hurry may leave stand-ins on the board; this goes on to the first that leaves none."""
        with _boards_drawn() as whole:
            self.app.redraw()
            self.send(*events)
            while not whole[0]:
                whole.clear()
                self.app.redraw()
                self.send()

    def play_on(self, actions, a_frame_every=20):
        """Both sides charge, which explores the deck and does not change as the bots improve.

        Whenever a battle is over, all are healed and sent back to fight the next.
        """
        session = self.play.session
        for number in range(actions):
            if session.fight.phase != "fighting" or session.fight.round > _ROUNDS_A_BATTLE:
                self.start_again()
            self.rule(ask_bot(charge, session.fight))
            if number % a_frame_every == 0:
                self.now += 1
                self.finish_frame()

    def start_again(self, *moved):
        """`moved` are (token, hex), for those that do not go back to their start."""
        if self.play.fight.phase != "exploring":
            self.rule(StopFight())
        places = dict(moved)
        self.play.host(EditTokens(tuple(replace(t, at=places.get(t.id, t.at)) for t in self.scenario.tokens)))
        self.rule(StartFight(everyone=True))


@contextmanager
def _boards_drawn():
    """For each board drawn meanwhile, whether it was whole."""
    whole, draw = [], BoardPainter.draw

    def watched(*arguments, **named):
        whole.append(draw(*arguments, **named))
        return whole[-1]

    BoardPainter.draw = watched
    try:
        yield whole
    finally:
        BoardPainter.draw = draw
