"""The text being typed: its caret, its selection and what each editing key does to them."""

import re
import unicodedata
from dataclasses import dataclass, field

_WORD = re.compile(r"\w+")


@dataclass
class TextEdit:
    id: str
    text: str
    limit: int
    multiline: bool = False
    caret: int = 0
    anchor: int = 0  # the selection's other end
    composing: str = ""  # what an input method is putting together
    shift: int = 0  # pixels scrolled out of sight, on the left or above
    undone: list[tuple[str, int]] = field(default_factory=list)

    @property
    def span(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    @property
    def selection(self) -> str:
        return self.text[slice(*self.span)]

    def move(self, place: int, extend: bool = False) -> None:
        self.caret = max(0, min(len(self.text), place))
        self.anchor = self.anchor if extend else self.caret

    def select(self, start: int, end: int) -> None:
        self.move(start)
        self.move(end, extend=True)

    def select_word(self) -> None:
        words = (word for word in _WORD.finditer(self.text) if word.start() <= self.caret <= word.end())
        self.select(*next((word.span() for word in words), (0, len(self.text))))

    def neighbour(self, direction: int, by_word: bool) -> int:
        """Where the caret goes one step left (−1) or right (1)."""
        if not by_word:
            return max(0, min(len(self.text), self.caret + direction))
        words = list(_WORD.finditer(self.text))
        if direction < 0:
            return max((word.start() for word in words if word.start() < self.caret), default=0)
        return min((word.end() for word in words if word.end() > self.caret), default=len(self.text))

    def step(self, direction: int, by_word: bool, extend: bool) -> None:
        collapses = self.selection and not extend and not by_word
        self.move(self.span[direction > 0] if collapses else self.neighbour(direction, by_word), extend)

    def erase(self, direction: int, by_word: bool) -> None:
        if not self.selection:
            self.move(self.neighbour(direction, by_word), extend=True)
        self.insert("")

    def insert(self, typed: str) -> None:
        start, end = self.span
        after = self.text[end:]
        typed = self._cleaned(typed[: 2 * self.limit])
        # An accent may arrive apart from its letter.
        before = unicodedata.normalize("NFC", self.text[:start] + typed)[: max(start, self.limit - len(after))]
        if before + after != self.text:
            self.undone.append((self.text, self.caret))
        self.text, self.composing = before + after, ""
        self.move(len(before))

    def undo(self) -> None:
        if self.undone:
            self.text, caret = self.undone.pop()
            self.move(caret)

    def _cleaned(self, typed: str) -> str:
        typed = typed.replace("\r\n", "\n").replace("\t", " ")
        if not self.multiline:
            typed = typed.strip("\n").replace("\n", " ")
        return "".join(letter for letter in typed if letter == "\n" or unicodedata.category(letter) not in ("Cc", "Cs"))
