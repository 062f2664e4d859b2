import pytest

from game.ui.mapview.marks import Marks


@pytest.fixture
def tags(driver, monkeypatch):
    """A function that gives the words written on the map."""
    written, write = [], Marks.tag

    def record(marks, at, text, *more, **named):
        written.append(text)
        write(marks, at, text, *more, **named)

    def look():
        driver.paint()
        written.clear()
        driver.app.redraw()
        driver.app.turn()
        return " ".join(" ".join(written).split())

    monkeypatch.setattr(Marks, "tag", record)
    return look
