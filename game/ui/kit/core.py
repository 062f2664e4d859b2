"""The kit's input side: one pass over the screen for each event, and who gets that event."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import pygame
from pygame import Rect

from game.ui.kit.keys import CTRL, REPEATING, chord_of, digit_of, key_name, second_reading
from game.ui.kit.measures import Measures

DOUBLE_CLICK_SECONDS = 0.4
_KEYS_OF_FIELDS = frozenset(
    {"a", "c", "v", "x", "z", "y", "left", "right", "up", "down", "home", "end", "backspace", "delete"}
)


@dataclass(slots=True)
class Control:
    """What a pass recorded of one control. `rect` is the part of `whole` that is not clipped away."""

    id: str
    rect: Rect
    whole: Rect
    text: str = ""
    why_not: str = ""
    selected: bool = False
    wheel: bool = False
    scroller: str | None = None


@dataclass(slots=True)
class Touch:
    """What the mouse is doing to a control in this pass."""

    hovered: bool = False
    pressed: bool = False
    held: bool = False
    released: bool = False
    clicked: bool = False
    double: bool = False
    right_clicked: bool = False
    wheel: int = 0
    slide: tuple[float, float] | None = None  # in design units, when the wheel is two fingers on a trackpad
    pinch: float = 0.0  # in notches of the wheel


class Core:
    """The state of the pass under way, which every part of the kit reads."""

    def __init__(self) -> None:
        self.measures = Measures()
        self.surface = pygame.Surface((1, 1))
        self.area = Rect(0, 0, 1, 1)
        self.clip = Rect(0, 0, 1, 1)
        self.painting = False
        self.paintings = 0  # how many there have been, this one included
        self.intact = False  # whether the window still holds the screen's last painting, with nothing over it
        self.listening = True  # False for what lies under a dialog or a menu
        self.now = 0.0
        self.event: pygame.Event | None = None
        self.mouse = (-1, -1)
        self.controls: list[Control] = []
        self.texts: list[str] = []  # all that the last painting showed
        self.cut_texts: list[str] = []  # those that did not fit, and should have
        self.boxes: list[Rect] = []  # all that the last painting drew
        self.hot: str | None = None
        self.grips: dict[int, str | None] = {}  # for each button that is down, the control where it went down
        self.focused: str | None = None
        self.cursor: int = pygame.SYSTEM_CURSOR_ARROW
        self.next_frame: float | None = None
        self.tip: tuple[Rect, str] | None = None
        self.scroller: str | None = None
        self.tracing = False  # a stroke is being drawn, so no mouse motion may be skipped
        self._wheel_target: str | None = None
        self._released: int | None = None
        self._quiet = True
        self._pressed_at = (0, 0)
        self._mods = 0
        self._held: set[str] = set()
        self._repeated = False
        self._key_taken = False
        self._last_click: tuple[str, float, tuple[int, int]] = ("", 0.0, (0, 0))

    @property
    def rect(self) -> Rect:
        return self.area.copy()

    @property
    def shift(self) -> bool:
        return bool(self._mods & pygame.KMOD_SHIFT)

    @property
    def ctrl(self) -> bool:
        return bool(self._mods & CTRL)

    @property
    def alt(self) -> bool:
        return bool(self._mods & pygame.KMOD_ALT)

    @property
    def typing(self) -> bool:
        return self.focused is not None

    def shows(self, rect: Rect) -> bool:
        """Whether drawing there would change a pixel."""
        return self.painting and rect.colliderect(self.clip)

    def animate(self, after: float = 0.0) -> None:
        due = self.now + after
        self.next_frame = due if self.next_frame is None else min(due, self.next_frame)

    def begin(self, surface: pygame.Surface, event: pygame.Event | None, painting: bool, now: float) -> None:
        """Start a pass. What lies under the mouse is judged by the pass before, which knows what is on top."""
        self.surface, self.event, self.painting, self.now = surface, event, painting, now
        self.paintings += painting
        if painting:
            self.texts, self.cut_texts, self.boxes = [], [], []
        self.area = surface.get_rect()
        self.measures.fit_scale(self.area.size)
        self._set_clip(self.rect)
        if event is not None:
            self.track(event)
        under = self._under_mouse()
        self.hot = under[0].id if under else None
        self._wheel_target = next((control.id for control in under if control.wheel), None)
        if event is not None and event.type == pygame.MOUSEBUTTONDOWN:
            self.grips[event.button], self._pressed_at = self.hot, self.mouse
            if self.hot != self.focused:
                self.focused = None
        self._released = event.button if event is not None and event.type == pygame.MOUSEBUTTONUP else None
        self._quiet = event is None
        self.controls, self.tip, self.scroller, self.listening = [], None, None, True
        self.cursor, self.tracing = pygame.SYSTEM_CURSOR_ARROW, False

    def _under_mouse(self) -> list[Control]:
        return [control for control in reversed(self.controls) if control.rect.collidepoint(self.mouse)]

    @property
    def misjudged_hover(self) -> bool:
        """Whether this pass has put something else under the mouse."""
        return self.hot != next((control.id for control in self._under_mouse()), None)

    def end(self) -> None:
        if self._released is not None:
            self.grips.pop(self._released, None)
        if self._quiet and all(control.id != self.focused for control in self.controls):
            self.focused = None
        self.event = None
        self.surface.set_clip(None)

    def track(self, event: pygame.Event) -> None:
        """Follow the mouse and the keys that are held. They are read from events alone, so their order is kept."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.mouse = event.pos
        elif event.type == pygame.KEYDOWN and not hasattr(event, "read_as"):
            self._mods, self._key_taken = event.mod, False
            self._repeated = key_name(event) in self._held
            self._held.add(key_name(event))
        elif event.type == pygame.KEYUP:
            self._mods, self._key_taken = event.mod, False
            self._held.discard(key_name(event))
        elif event.type == pygame.TEXTINPUT and self._key_taken:
            self.event = None  # the letter of a shortcut must not land in the field that it opened
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._mods = 0
            self._held.clear()
        elif event.type == pygame.WINDOWLEAVE and not self.grips:
            self.mouse = (-1, -1)

    def happened(self, kind: int) -> pygame.Event | None:
        """This pass's event, if it is of that kind and nothing above has taken it."""
        return self.event if self.listening and self.event is not None and self.event.type == kind else None

    def key(self, *chords: str) -> bool:
        event = self.happened(pygame.KEYDOWN)
        if event is None or (chord := chord_of(event)) not in chords or not key_name(event):
            return False
        if self._repeated and chord not in REPEATING:
            return False
        if self.typing and not _works_while_typing(chord, key_name(event)):
            return False
        self.event, self._key_taken = None, True
        return True

    def read_again(self, event: pygame.Event) -> pygame.Event | None:
        """After the pass of a key press that nothing took: the same press under its other meaning, if it has one."""
        return None if event.type != pygame.KEYDOWN or self._key_taken or self.typing else second_reading(event)

    def held(self, name: str) -> bool:
        return self.listening and not self.typing and not self.ctrl and name in self._held

    def digit(self) -> int | None:
        digit = digit_of(self.happened(pygame.KEYDOWN))
        return digit if digit is not None and self.key(str(digit)) else None

    def focus(self, id: str | None) -> None:
        self.focused = id

    def touch(self, id: str, rect: Rect, tip: str = "", cursor: int | None = None, wheel: bool = False) -> Touch:
        """Record a control, and say what the mouse does to it."""
        return self.record(Control(id, rect.clip(self.clip), rect.copy(), wheel=wheel), tip, cursor)

    def record(self, control: Control, tip: str = "", cursor: int | None = None) -> Touch:
        if not self.listening:
            return Touch()
        control.scroller = self.scroller
        self.controls.append(control)
        inside = control.rect.collidepoint(self.mouse)
        gripped = self.grips.get(pygame.BUTTON_LEFT) == control.id
        touch = Touch(hovered=inside and self.hot == control.id and (gripped or pygame.BUTTON_LEFT not in self.grips))
        touch.held = gripped and self._released != pygame.BUTTON_LEFT
        if inside:
            self.tip = (control.rect, tip) if tip and touch.hovered else None
        if cursor is not None and (touch.hovered or touch.held):
            self.cursor = cursor
        if self.event is not None:
            self._feel(control, touch, self.event)
        return touch

    def _feel(self, control: Control, touch: Touch, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL and control.wheel and self._wheel_target == control.id:
            touch.wheel, touch.slide, touch.pinch = event.y, getattr(event, "slide", None), getattr(event, "pinch", 0.0)
        if event.type not in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return
        if self.grips.get(event.button) != control.id:
            return
        if event.type == pygame.MOUSEBUTTONDOWN:
            touch.pressed = event.button == pygame.BUTTON_LEFT
        elif event.button == pygame.BUTTON_RIGHT:
            touch.right_clicked = touch.hovered
        elif event.button == pygame.BUTTON_LEFT:
            touch.released, touch.clicked = True, touch.hovered
            touch.double = touch.clicked and self._second_click(control.id)

    def _second_click(self, id: str) -> bool:
        last_id, then, where = self._last_click
        near = pygame.Vector2(where).distance_to(self.mouse) <= self.measures.px(5)
        double = last_id == id and near and self.now - then <= DOUBLE_CLICK_SECONDS
        self._last_click = ("" if double else id, self.now, self._pressed_at)
        return double

    def tooltip(self, rect: Rect, text: str) -> None:
        if text and self.listening and not self.grips and rect.clip(self.clip).collidepoint(self.mouse):
            self.tip = (rect.copy(), text)

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        outer = self.clip
        self._set_clip(rect.clip(outer))
        try:
            yield
        finally:
            self._set_clip(outer)

    def _set_clip(self, rect: Rect) -> None:
        self.clip = rect
        self.surface.set_clip(rect if self.painting else Rect(0, 0, 0, 0))


def _works_while_typing(chord: str, name: str) -> bool:
    if name in ("escape", "enter") or (name[0] == "f" and name[1:].isdigit()):
        return True
    # Ctrl with Alt is how Windows reports AltGr, which types characters.
    return chord.startswith("ctrl+") and "alt+" not in chord and name not in _KEYS_OF_FIELDS
