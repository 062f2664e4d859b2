"""A simulated battle on the fight's screen, with a player's controls in place of the actions."""

from collections.abc import Sequence

from pygame import Rect

from game.model.message import Message, Name
from game.session.history import Session
from game.ui.fight.desk import FightPlugins
from game.ui.fight.plugin import FightPlugin
from game.ui.fight.screen import FightScreen
from game.ui.kit import Ui, theme
from game.ui.kit.buttons import Style
from game.ui.kit.icons import add_icons
from game.ui.lab.lens import HeatLens
from game.ui.lab.playback import Playback
from game.ui.mapview.pane import Pointer
from game.ui.shell.base import Shell
from game.words import capitalised, say, tr

add_icons({"rewind": "M12 6L6 12L12 18 M19 6L13 12L19 18", "forward": "M5 6L11 12L5 18 M12 6L18 12L12 18"})


class _Spectator(FightPlugin):
    """Keeps the mouse from the map, since a stray action would drop the rest of the recording."""

    gm_only = False

    def toolbar(self, ui: Ui, rect: Rect) -> None:
        text = tr("labui.return")
        if ui.button("playback.leave", ui.cut_left(rect, ui.button_width(text, "left")), text, "left", style="primary"):
            self.app.back()

    def pointer(self, ui: Ui, pointer: Pointer) -> bool:
        return True


class ReplayScreen(FightScreen):
    def __init__(
        self, app: Shell, session: Session, number: int, plugins: FightPlugins, plans: Sequence[Message] = ()
    ) -> None:
        super().__init__(app, session, plugins=plugins, autosave=False)
        self.number, self.plans = number, plans
        self.playback = Playback(self.play)
        self._recorded: object = session.steps[-1]

    def _lay_the_desk(self) -> None:
        super()._lay_the_desk()
        self._player_plugins = self.desk.plugins
        self._spectator_plugins = [self.desk.plugin(HeatLens), _Spectator(self.desk)]

    @property
    def watching(self) -> bool:
        """Whether the recording is still whole: the user has neither taken over nor played anything else."""
        return self.play.session.steps[-1] is self._recorded

    def closed(self) -> None:
        self.desk.plugins = self._player_plugins
        super().closed()

    def draw(self, ui: Ui) -> None:
        self.desk.plugins = self._spectator_plugins if self.watching else self._player_plugins
        if self.watching:
            # Before the map, which would pan with the arrows.
            for keys, action in (("left", self._back), ("right", self._next), ("enter", self.playback.toggle)):
                if ui.key(keys):
                    action()
            if ui.painting and ui.listening and (wait := self.playback.tick(ui.now)) is not None:
                ui.animate(wait)
        super().draw(ui)
        if self.watching and ui.key("escape"):
            self.app.back()

    def _back(self) -> None:
        self.play.go_to(max(0, self.play.session.position - 1), self.play.game_master)

    def _next(self) -> None:
        if self.play.session.can_redo:
            self.play.redo(self.play.game_master)

    def draw_hints(self, ui: Ui, free: Rect) -> None:
        if self.desk.tool or not self.watching:
            super().draw_hints(ui, free)
        elif self.plans and self.play.seat is self.play.game_master:
            self._draw_plans(ui, free)

    def _draw_plans(self, ui: Ui, free: Rect) -> None:
        text = "\n".join(map(say, self.plans))
        width = min(max(ui.text_width(say(plan), 13) for plan in self.plans) + 2, free.w - ui.px(40))
        row = ui.cut_bottom(free, ui.units(ui.text_height(text, width, 13)) + 13)
        plate = ui.cut_left(row, ui.units(width) + 21)
        ui.box(plate, theme.PANEL, theme.BORDER)
        ui.paragraph(ui.inset(plate, 10, 6), text, 13)

    def show_result(self) -> None:
        if not self.watching:
            super().show_result()

    def draw_actions(self, ui: Ui, rect: Rect) -> None:
        if not self.watching:
            super().draw_actions(ui, rect)
            return
        ui.panel(rect, theme.BACKGROUND, None, 0)
        ui.rule(Rect(rect.x, rect.y, rect.w, 0))
        bar = ui.inset(rect, 8)
        self._buttons(ui, bar)
        place = ui.cut_right(bar, 112, 14)
        if ui.button("playback.take", place, tr("labui.take"), "user", stacked=True, tip=tr("labui.take_tip")):
            self._recorded, self.desk.plugins = None, self._player_plugins
        ui.cut_left(bar, 10, 0)
        self._timeline(ui, bar)

    def _buttons(self, ui: Ui, bar: Rect) -> None:
        session, playback = self.play.session, self.playback
        first = "" if session.can_undo else tr("labui.at_start")
        last = "" if session.can_redo else tr("labui.at_end")
        watch = (tr("play.pause"), "pause") if playback.running else (tr("labui.play"), "play")
        buttons = (
            ("round_back", tr("labui.round_back"), "rewind", "pageup", first, playback.previous_round),
            ("back", tr("labui.step_back"), "left", "", first, self._back),
            ("watch", *watch, "space", "", playback.toggle),
            ("next", tr("labui.step_on"), "right", "", last, self._next),
            ("round_on", tr("labui.round_on"), "forward", "pagedown", last, playback.next_round),
        )
        for name, text, icon, key, why_not, action in buttons:
            place = ui.cut_left(bar, max(76, ui.units(ui.text_width(text, theme.SMALL, True)) + 16), 4)
            style: Style = "primary" if name == "watch" else "normal"
            clicked = ui.button(f"playback.{name}", place, text, icon, style=style, stacked=True, why_not=why_not)
            if clicked or ui.key(key):
                action()

    def _timeline(self, ui: Ui, rect: Rect) -> None:
        play, last = self.play, self.playback.last
        position, line = play.session.position, ui.inset(ui.cut_top(rect, 26, 0), 8, 0)
        if (chosen := round(ui.slider("playback.position", rect, position, 0, last))) != position:
            play.go_to(chosen, self.play.game_master)
        track = ui.inset(rect, 8, 0)
        for start in self.playback.round_starts() if ui.painting else ():
            tick = Rect(track.x + round(track.w * start / last), track.centery + ui.px(9), ui.px(1), ui.px(5))
            ui.box(tick, theme.FAINT, None, 0)
        text = tr("labui.position", number=self.number, position=play.session.position, last=last)
        ui.label(ui.cut_left(line, ui.units(ui.text_width(text, 13)) + 2), text, 13, theme.MUTED)
        ui.label(line, self._state(), 13, bold=True, align="right", may_cut=True)

    def _state(self) -> str:
        fight = self.play.fight
        if fight.result is None:
            return tr("labui.round", round=fight.round) if fight.round else ""
        winner = fight.result.winner
        return capitalised(tr("play.draw") if winner is None else tr("play.victory", side=Name(winner)))

    def controls(self) -> list[tuple[str, str]]:
        if not self.watching:
            return super().controls()
        return [
            ("space", tr("labui.play_help")),
            ("right", tr("labui.step_on")),
            ("left", tr("labui.step_back")),
            ("pagedown", tr("labui.round_on")),
            ("pageup", tr("labui.round_back")),
            (tr("play.gesture_log"), tr("play.does_go_back")),
            ("v", tr("play.players_view")),
            *self.desk.plugin(HeatLens).controls(),
            ("escape", tr("labui.leave")),
        ]
