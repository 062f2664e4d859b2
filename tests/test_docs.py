import re
import tomllib
from pathlib import Path

import pytest
from PIL import Image

from game.files.manual import anchor_of
from game.words import LANGUAGES

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def links(page):
    """Each file of the project that it links to, with the heading named there."""
    targets = (target.partition("#") for target in re.findall(r"\]\(([^)]+)\)", prose(page)) if "://" not in target)
    return [((page.parent / file).resolve() if file else page, anchor) for file, _, anchor in targets]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.MULTILINE)
    return set(map(anchor_of, headings))


@each_page
def test_every_link_leads_to_a_file_and_to_its_heading(page):
    broken = [(file, at) for file, at in links(page) if not file.exists() or (at and at not in anchors(file))]
    assert not broken


@pytest.mark.parametrize(("readme", "pages"), [("README.md", "docs/*.md"), ("README.fr.md", "docs/fr/*.md")])
def test_the_readme_leads_to_every_page_in_its_language(readme, pages):
    assert {page.resolve() for page in ROOT.glob(pages)} <= {file for file, _ in links(ROOT / readme)}


def plain(label):
    return re.sub(r"\s", " ", label).replace("’", "'").rstrip("…")


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_a_game_master_is_told_to_press_is_a_label_of_the_interface(language):
    catalogues = (tomllib.loads(path.read_text(encoding="utf-8")) for path in ROOT.glob("assets/words/*.toml"))
    labels = {plain(texts.get(language, "")) for catalogue in catalogues for texts in catalogue.values()}
    folder = ROOT / "docs" / ("" if language == "en" else language)
    # The rules' bold type marks their sources, and the installer's labels are not the game's.
    pages = [folder / page.name for page in ROOT.glob("docs/fr/*.md") if page.stem not in ("rules", "installing")]
    bold = [(page.name, text) for page in pages for text in re.findall(r"\*\*(.+?)\*\*", prose(page))]
    assert len(bold) > 50
    assert [(page, text) for page, text in bold if not set(map(plain, text.split(" › "))) <= labels] == []


def test_a_french_page_shows_french_pictures():
    pages = [ROOT / "README.fr.md", *ROOT.glob("docs/fr/*.md")]
    shown = [file for page in pages for file, _ in links(page) if file.parent.name == "pictures"]
    assert shown and [file.name for file in shown if ".fr" not in file.suffixes] == []


def test_every_picture_is_shown_and_whole_and_together_they_stay_light():
    pictures = {path.resolve() for path in ROOT.glob("docs/pictures/*.*") if path.suffix != ".py"}
    assert pictures and pictures <= {file for page in PAGES for file, _ in links(page)}
    for path in pictures:
        with Image.open(path) as picture:
            picture.load()
    assert sum(path.stat().st_size for path in pictures) < 1_500_000


@each_page
def test_no_page_holds_the_marks_of_a_merge_conflict(page):
    assert not re.search(r"^(<{7} |={7}$|>{7} )", prose(page), flags=re.MULTILINE)
