import subprocess
import sys

import pytest

from game.draw.text import render_text, shorten, text_width, wrap


def test_wrapped_lines_fit_and_lose_no_letter():
    text = "A corridor with an extraordinarilyunbreakablename, then\na second paragraph"
    lines = wrap(text, 16, 90)
    assert max(text_width(line, 16) for line in lines) <= 90
    assert "".join("".join(lines).split()) == "".join(text.split())


def test_only_text_that_is_too_long_is_shortened():
    assert shorten("Ada", 16, 90) == "Ada"
    short = shorten("Ada of the outer colonies", 16, 90)
    assert short.endswith("…") and text_width(short, 16) <= 90


@pytest.mark.parametrize(
    "text", ["", "\u200b", "a\x00b", "\ud800", "two\nlines", "<b>{x}%s", "🚀", "w" * 100_000], ids=len
)
def test_any_text_is_drawn_on_one_line(text):
    assert render_text(text, 16).get_height() == render_text("x", 16).get_height()


def test_text_needs_no_window_and_outlives_a_restart_of_pygame():
    script = """
import sys, pygame
from game.draw.text import render_text
for word in ("one", "two", "three"):
    assert render_text(word, 16).get_width() > 10
    pygame.quit()
    pygame.font.init()
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_minus_sign_is_as_wide_as_a_plus():
    assert text_width("−", 30) == pytest.approx(text_width("+", 30), abs=1)
