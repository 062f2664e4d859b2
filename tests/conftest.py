import os

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

import pytest
from hypothesis import HealthCheck, settings

from game import system
from game.lab.battles.planning import tournament
from game.words import set_language

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run the fuzz tests at their full length")


@pytest.fixture
def long(request):
    return request.config.getoption("--long")


@pytest.fixture(autouse=True)
def short_tournaments(request, monkeypatch):
    """Most tests of battles are not about the choice of plans, which takes hundreds of them."""
    if "whole_tournaments" not in request.keywords:
        monkeypatch.setattr(tournament, "_MOST_BATTLES", 4)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test starts in English, with user folders of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("HEXFIRE_HOME", str(folder))
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    set_language("en")
    return folder


@pytest.fixture
def on_windows(monkeypatch):
    monkeypatch.setattr(system, "NAME", "win32")


@pytest.fixture
def on_a_mac(monkeypatch):
    monkeypatch.setattr(system, "NAME", "darwin")
