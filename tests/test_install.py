"""The game as it is installed, away from the checkout. Its dependencies are those of the tests' own Python."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.ui.xserver import require, xserver  # noqa: F401

ROOT = Path(__file__).parent.parent


def pip(*arguments):
    offline = "--quiet", "--no-deps", "--no-index", "--no-build-isolation"
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments), *offline], check=True)


def wheel(folder):
    pip("wheel", ROOT, "--wheel-dir", folder)
    return next(folder.glob("hexfire-*.whl"))


def git_url(folder):
    require("git")
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_game_opens_a_bundled_map(source, tmp_path, monkeypatch, xserver):  # noqa: F811
    site = tmp_path / "site"
    pip("install", source(tmp_path), "--target", site)
    monkeypatch.chdir(tmp_path)
    xserver.environment["PYTHONPATH"] = str(site)
    maps = xserver.run(sys.executable, "-c", "from game.bundled import MAPS; print(MAPS)")
    assert Path(maps.strip()).is_relative_to(site.resolve())
    manual = "from pathlib import Path; from game.files.manual import *; print(write_manual(Path('manual'), 'table'))"
    page = Path(xserver.run(sys.executable, "-c", manual).strip()).read_text(encoding="utf-8")
    picture = site.resolve() / "game" / "_data" / "docs" / "pictures" / "table.webp"
    assert picture.is_file() and picture.as_uri() in page
    assert "derelict" in xserver.run(site / "bin" / "hexfire", "check", "derelict")
    xserver.launch("play", "derelict")
    assert xserver.saved().fight.name == "The derelict"
