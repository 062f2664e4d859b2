"""The guide's band above the map, and its ring round what to click."""

from functools import partial

from pygame import Rect

from game.draw import shapes
from game.draw.palette import GOLD, INK
from game.files.catalogue import tutorial_map
from game.ui.fight.desk import Desk
from game.ui.fight.guide.cues import Cue, cue_for
from game.ui.fight.guide.lessons import LESSONS, Lesson, is_only_told, moral, shown_by_last_step
from game.ui.fight.plugin import FightPlugin
from game.ui.kit import MenuItem, Ui, theme
from game.ui.mapview.marks import Marks
from game.words import say, tr

_TUTORIAL = "Training deck"
_HEAD, _TEXT_SIZE, _MARGIN = 26, 14, 10


class Guide(FightPlugin):
    """The settings count the lessons behind the user, so the guide goes on in the next game on this map."""

    gm_only = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._done: set[Lesson] = set()
        self._cue: Cue | None = None  # None once the lesson is done, while its moral shows
        self._made_for: object = None
        self._looked_at: Cue | None = None  # the last whose ring was brought into sight
        self.play.session.listeners.append(self._watch)

    @property
    def lesson(self) -> Lesson | None:
        """None if the guide is not running. A play-test and a replay have no autosave, and no guide."""
        behind = max(0, self.app.settings.guide_lessons)
        is_here = self.play.fight.name == _TUTORIAL and self.desk.keeper.autosaver is not None
        return LESSONS[behind] if is_here and behind < len(LESSONS) else None

    def _watch(self, first_new: int) -> None:
        session = self.play.session
        if first_new < len(session.steps) and (lesson := self.lesson):
            self._done |= shown_by_last_step(session, lesson)

    def _follow(self, lesson: Lesson) -> None:
        play = self.play
        done = lesson in self._done or is_only_told(lesson, play.fight.rules)
        state = lesson, done, play.options(), self.desk.tool, play.bots.paused
        # The words wait for the dice to fall, or they would tell the outcome.
        if state != self._made_for and not (play.timeline.playing and self._made_for):
            self._made_for = state
            self._cue = None if done else cue_for(lesson, play, self.desk.tool is not None)

    def above_map(self, ui: Ui, rect: Rect) -> None:
        """A band, as a floating card would hide some token or other."""
        if (lesson := self.lesson) is None:
            return
        self._follow(lesson)
        cue, last = self._cue, lesson == LESSONS[-1]
        text = say(cue.text if cue else moral(lesson, self.play.fight.rules))
        # Two lines at least, so that the map seldom shifts when the words change.
        lines = max(2, len(ui.wrap(text, rect.w - 2 * ui.px(_MARGIN + 4), _TEXT_SIZE)))
        band = ui.cut_top(rect, _HEAD + ui.units(lines * ui.line_height(_TEXT_SIZE)) + 20, 0)
        ui.panel(band, theme.BACKGROUND, None, 0)
        ui.box(card := ui.inset(band, 4, 3), theme.PANEL, GOLD if cue else theme.GOOD)
        rest = ui.inset(card, _MARGIN, 5)
        head = ui.cut_top(rest, _HEAD, 3)
        ui.paragraph(rest, text, _TEXT_SIZE)

        def button(id: str, words: str, primary: bool = False) -> bool:
            place = ui.cut_right(head, ui.button_width(words), 6)
            return ui.button(id, place, words, style="primary" if primary else "flat")

        # Skipping keeps its own place, out of the way of a double click on the next button.
        if (cue or not last) and button("guide.skip", tr("guide.skip")):
            self._go_past(len(LESSONS))
        if cue is None and button("guide.next", tr("guide.finish" if last else "guide.next"), True):
            self._go_past(LESSONS.index(lesson) + 1)
        if cue and cue.offers_reset and button("guide.reset", tr("guide.reset"), cue.controls == ("guide.reset",)):
            self._offer_new_game(tr("guide.reset"), LESSONS.index(lesson))
        if cue is None:
            ui.icon(ui.cut_left(head, 18, 6), "check", theme.GOOD)
        title = tr("guide.title", number=LESSONS.index(lesson) + 1, count=len(LESSONS), what=tr(f"guide.on_{lesson}"))
        ui.label(head, title, _TEXT_SIZE, GOLD if cue else theme.GOOD, True)
        if not self.play.timeline.playing:
            ui.notices.pointed_out = cue.controls if cue else ("guide.next",)

    def paint_over(self, ui: Ui, marks: Marks) -> None:
        if self.lesson and self._cue and self._cue.spot and not self.play.timeline.playing:
            if self._cue != self._looked_at:
                self._looked_at = self._cue
                for cell in self.desk.grid.holding(*self._cue.spot, 1)[:1]:
                    self.desk.camera_work.bring_into_sight(cell)
                ui.animate()
            centre, radius = marks.camera.pixel(self._cue.spot), marks.camera.spacing * 0.66
            shapes.ring(marks.surface, INK, centre, radius, marks.stroke * 2.8)
            shapes.ring(marks.surface, GOLD, centre, radius, marks.stroke * 1.6)
            marks.labels.keep_off([marks.labels.disc(centre, radius)])

    def _go_past(self, lessons: int) -> None:
        self.app.change_settings(guide_lessons=lessons)
        self._made_for = None
        self.app.redraw()
        if lessons == len(LESSONS):
            self.app.toast(tr("guide.where"))

    def game_menu(self) -> list[MenuItem | None]:
        if self.desk.keeper.autosaver is None:
            return []
        start = partial(self._offer_new_game, tr("guide.start"), 0)
        return [MenuItem("menu.guide", tr("guide.menu"), start, "flag")]

    def _offer_new_game(self, title: str, lessons_behind: int) -> None:
        def play() -> None:
            self.app.change_settings(guide_lessons=lessons_behind)
            self.app.routes.play_map(tutorial_map())

        self.app.confirm(title, tr("guide.start_question"), title, partial(self.app.home, play))

    def closed(self) -> None:
        self.play.session.listeners.remove(self._watch)
