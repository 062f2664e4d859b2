import errno
import io
import sys

import pygame
import pytest

from game.cli import main as command
from game.cli.main import main


@pytest.fixture
def boxes(monkeypatch):
    shown = []
    monkeypatch.setattr(pygame.display, "message_box", lambda title, text, **more: shown.append(text))
    return shown


def without_a_console(*words):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        patch.setattr(sys, "stderr", None)
        return main(words)


def test_a_command_works_without_a_console(boxes):
    assert without_a_console("check", "tutorial") == 0 and not boxes


def test_only_without_a_console_is_a_refusal_shown_in_a_box(boxes, tmp_path):
    (tmp_path / "empty.hexfire").touch()
    words = "play", str(tmp_path / "empty.hexfire"), "--lang", "fr"
    assert main(words) == 2 and not boxes
    assert without_a_console(*words) == 2
    assert len(boxes) == 1 and "empty.hexfire" in boxes[0] and "vide" in boxes[0]


def test_bars_come_whole_through_a_pipe_on_windows(on_windows, monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, "stdout", pipe := io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    assert main(["simulate", "tutorial", "--battles", "2", "--jobs", "1", "--no-plans"]) == 0
    assert "████" in pipe.buffer.getvalue().decode()


@pytest.mark.parametrize(("file", "status"), [(None, 141), ("map.toml", 2)])
def test_a_closed_pipe_on_windows_is_no_crash(on_windows, monkeypatch, file, status):
    def write(words):
        raise OSError(errno.EINVAL, "Invalid argument", file)

    monkeypatch.setattr(command, "_run", write)
    monkeypatch.setattr(command, "drop_output", lambda: None)
    assert main([]) == status
