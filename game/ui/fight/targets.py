"""Tab goes from token to token: the next target in a fight, the next token to move outside one."""

from game.model.token import Token
from game.session.intent import Options
from game.session.play import Play
from game.ui.fight.camera_work import CameraWork
from game.ui.kit import Ui


class TargetCycle:
    def __init__(self, play: Play, camera_work: CameraWork) -> None:
        self.play = play
        self.camera_work = camera_work
        self._target: Token | None = None
        self._valid_for: tuple[Options, tuple[int, int]] | None = None

    def chosen(self, ui: Ui) -> Token | None:
        """The target picked with Tab. Moving the mouse, or any change in the fight, lets it go."""
        return self._target if self._valid_for == (self.play.options(), ui.mouse) else None

    def read_keys(self, ui: Ui) -> None:
        step = 1 if ui.key("tab") else -1 if ui.key("shift+tab") else 0
        options = self.play.options()
        if step and options.actor:
            self._cycle(ui, options, options.actor, step)
        elif (target := self.chosen(ui)) and ui.key("enter"):
            self.play.click(target.at)

    def _cycle(self, ui: Ui, options: Options, actor: Token, step: int) -> None:
        fight = options.fight
        if fight.phase != "fighting" and options.stance.mode != "attack":
            self.play.select(_after([token for token in fight.fighters if options.may_play(token)], actor, step).id)
        elif enemies := [token for token in fight.on_board if token.side != actor.side]:
            enemies.sort(key=lambda token: fight.board.grid.distance(actor.at, token.at))
            open_to_attack = [token for token in enemies if (intent := options.at(token.at)) and not intent.refusal]
            self._target = _after(open_to_attack or enemies, self.chosen(ui), step)
            self._valid_for = options, ui.mouse
            self.camera_work.bring_into_sight(self._target.at)


def _after(tokens: list[Token], current: Token | None, step: int) -> Token:
    return tokens[(tokens.index(current) + step) % len(tokens)] if current in tokens else tokens[0]
