"""Key events by name. Letters follow what is printed on the key; digits follow its place, which AZERTY shares."""

from functools import lru_cache

import pygame

from game.system import is_mac
from game.words import Language, has_words, language, tr

_DIGIT_PLACES = {getattr(pygame, f"KSCAN_{row}{digit}"): digit for digit in range(10) for row in ("", "KP_")}
_DIGIT_KEYS = {getattr(pygame, f"K_{row}{digit}"): digit for digit in range(10) for row in ("", "KP_")}

KEYS = {
    **{chr(code): code for code in range(ord("a"), ord("z") + 1)},
    **{f"f{number}": getattr(pygame, f"K_F{number}") for number in range(1, 13)},
    **{name: getattr(pygame, f"K_{name.upper()}") for name in ("space", "escape", "tab", "delete", "backspace")},
    **{name: getattr(pygame, f"K_{name.upper()}") for name in ("left", "right", "up", "down")},
    **{name: getattr(pygame, f"K_{name.upper()}") for name in ("home", "end", "pageup", "pagedown")},
    "enter": pygame.K_RETURN,
    "+": pygame.K_PLUS,
    "-": pygame.K_MINUS,
}
_NAMES = {code: name for name, code in KEYS.items()} | {
    pygame.K_KP_ENTER: "enter",
    pygame.K_KP_PLUS: "+",
    pygame.K_EQUALS: "+",
    pygame.K_KP_MINUS: "-",
}
# Holding any other shortcut down must not, say, end ten turns.
REPEATING = frozenset({"left", "right", "up", "down", "pageup", "pagedown", "+", "-", "ctrl+z", "ctrl+y"})
# The Command key of a Mac does what Ctrl does elsewhere.
CTRL = pygame.KMOD_CTRL | pygame.KMOD_GUI
_MAC_FULL_SCREEN = "ctrl+f"  # the system keeps F11 for itself


def digit_of(event: pygame.Event | None) -> int | None:
    """The digit of a key press on the digit row, with or without Shift, or on the keypad."""
    if event is None or event.type != pygame.KEYDOWN:
        return None
    return _digit(event)


def _digit(event: pygame.Event) -> int | None:
    return _DIGIT_PLACES.get(getattr(event, "scancode", 0), _DIGIT_KEYS.get(event.key))


def key_name(event: pygame.Event) -> str:
    """The key of a press or release, without modifiers; "" for one that no shortcut can use."""
    if hasattr(event, "read_as"):
        return str(event.read_as)
    if (digit := _digit(event)) is not None:
        return str(digit)
    # Where QWERTY has its minus, beside the plus, AZERTY has a bracket that nothing else uses.
    return _NAMES.get(event.key, "-" if getattr(event, "scancode", 0) == pygame.KSCAN_MINUS else "")


def second_reading(event: pygame.Event) -> pygame.Event | None:
    """What else a key press means if nothing took it: AZERTY's minus is on the 6, and a Mac's Delete is Backspace."""
    name = key_name(event)
    if name.isdigit() and (event.key == pygame.K_MINUS or getattr(event, "unicode", "") == "-"):
        return pygame.Event(event.type, event.dict | {"read_as": "-"})
    return pygame.Event(event.type, event.dict | {"read_as": "delete"}) if name == "backspace" and is_mac() else None


def chord_of(event: pygame.Event) -> str:
    """A key press as shortcuts are written, such as `ctrl+shift+z`."""
    name = key_name(event)
    # Some layouts need Shift to type these at all.
    shifted = event.mod & pygame.KMOD_SHIFT and not (name.isdigit() or name in ("+", "-"))
    held = (("ctrl+", event.mod & CTRL), ("alt+", event.mod & pygame.KMOD_ALT), ("shift+", shifted))
    chord = "".join(prefix for prefix, down in held if down) + name
    return "f11" if is_mac() and chord == _MAC_FULL_SCREEN else chord


def chord_parts(chord: str) -> list[str]:
    return [*chord[:-1].split("+")[:-1], "+"] if chord.endswith("+") else chord.split("+")


def is_chord(text: str) -> bool:
    return all(part in KEYS or part.isdigit() or part in ("ctrl", "alt", "shift") for part in chord_parts(text))


def chord_text(chord: str) -> str:
    """A shortcut as it is printed on the keyboard of the language; any other text as it is."""
    return _printed(chord, language(), is_mac())


@lru_cache(maxsize=512)
def _printed(chord: str, _language: Language, on_a_mac: bool) -> str:
    if not is_chord(chord):
        return chord
    parts = chord_parts(_MAC_FULL_SCREEN if on_a_mac and chord == "f11" else chord)
    return "+".join(tr(f"keys.{p}") if has_words(f"keys.{p}") else p.upper().replace("-", "−") for p in parts)
