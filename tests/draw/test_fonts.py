import io
import os

import pygame
import pypdfium2
import pytest
from reportlab.pdfbase.ttfonts import TTFontFile

from game.draw import fonts
from game.draw.fonts import font_path, runs_of
from game.draw.text import font, render_text, text_width
from game.files.exporters.paper.pen import Pen, width_of, wrapped

SARAH, COHEN, KARIM = "שרה", "כהן", "كريم"
UNASSIGNED = "\u0378"


@pytest.fixture
def installed():
    if not all(run.style.file for name in (SARAH, KARIM) for run in runs_of(name, False)):
        (pytest.fail if os.environ.get("HEXFIRE_REQUIRE_X") == "1" else pytest.skip)("no Arabic or no Hebrew font")


def pixels(text):
    return pygame.image.tobytes(render_text(text, 24), "RGBA")


def test_what_noto_sans_has_never_asks_the_system_for_its_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "system_fonts", lambda bold: pytest.fail("scanned"))
    for text in ("Éloïse : 4 − 2…", "Жуков", "Ωμέγα", "Nguyễn", "किशोर"):
        assert render_text(text, 17).get_width() == text_width(text, 17) > 0


@pytest.mark.parametrize("bold", [False, True])
def test_noto_sans_has_all_that_is_taken_for_granted(bold):
    has = TTFontFile(str(font_path(bold))).charToGlyph
    usual = [chr(code) for code in range(0x10000) if not fonts._UNUSUAL.match(chr(code))]
    assert [letter for letter in usual if letter.isprintable() and ord(letter) not in has] == []


def test_a_letter_that_no_font_has_is_a_box_even_among_damaged_fonts(monkeypatch, tmp_path):
    (tmp_path / "damaged.ttf").write_text("not a font")
    monkeypatch.setattr(fonts, "system_fonts", lambda bold: [tmp_path / "damaged.ttf", tmp_path / "gone.ttf"])
    assert text_width("\u0379", 20) == font(20).size(UNASSIGNED)[0]


def test_names_of_the_same_length_are_told_apart(installed):
    assert len({pixels(SARAH), pixels(COHEN), pixels(UNASSIGNED * 3)}) == 3


def test_arabic_letters_join(installed):
    assert text_width("سسس", 40) < 0.9 * 3 * text_width("س", 40)


def test_the_first_letter_of_a_hebrew_name_is_on_the_right(installed):
    name, first = render_text("שו", 40), render_text("ש", 40)
    right = name.subsurface(first.get_rect(topright=name.get_rect().topright))
    assert pygame.mask.from_surface(right).count() == pytest.approx(pygame.mask.from_surface(first).count(), rel=0.05)


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        (f"Ada hits {SARAH} {COHEN}: 8/12", ["Ada hits ", COHEN, " ", SARAH, ": 8/12"]),
        (f"{SARAH} hits {KARIM}", [SARAH, " hits ", KARIM]),
        (f"{SARAH} 12.5 {COHEN}", [COHEN, " ", "12.5", " ", SARAH]),
        (f"({SARAH}) {COHEN} (rifle)", ["(", SARAH, ") ", COHEN, " (rifle)"]),
        (f"{SARAH} ({COHEN})", [")", COHEN, " (", SARAH]),  # brackets are mirrored as they are drawn
    ],
)
def test_a_name_reads_from_the_right_and_the_sentence_round_it_from_the_left(text, from_the_left):
    assert [run.text for run in runs_of(text, False)] == from_the_left


def test_no_dot_under_a_letter_is_cut_off(installed):
    with_dots, without = (pygame.mask.from_surface(render_text(name, 60), 60) for name in ("علي", "على"))
    assert with_dots.get_bounding_rects() != without.get_bounding_rects()
    (run,) = runs_of("علي", False)
    face = pygame.font.Font(run.style.file, 60)
    face.set_script("Arab")
    face.set_direction(pygame.DIRECTION_RTL)
    assert with_dots.count() == pygame.mask.from_surface(face.render("علي", True, "white"), 60).count()


def printed(text):
    pen = Pen(file := io.BytesIO(), "")
    with pen.page((100, 30)):
        pen.write((10, 10), text, 10, halo=True)
    pen.canvas.save()
    page = pypdfium2.PdfDocument(file.getvalue())[0]
    return page.render(scale=10 * 25.4 / 72).to_pil().convert("L").point(lambda level: 255 * (level < 128)), page


def test_on_paper_a_name_has_its_own_letters_on_the_line_and_the_rest_stays_text(installed):
    ink, page = printed(f"Ada {SARAH}")
    assert ink.tobytes() != printed(f"Ada {COHEN}")[0].tobytes()
    assert "Ada" in page.get_textpage().get_text_bounded()
    left, _, right, bottom = (edge / 10 for edge in printed(SARAH)[0].getbbox())
    assert (left, right, bottom) == pytest.approx((10, 10 + width_of(SARAH, 10), 20), abs=1)


def test_on_paper_japanese_wraps_though_it_has_no_spaces():
    text = "暗闇では、すべての判定に三のペナルティがあります。"
    lines = wrapped(text, 3, 20)
    assert "".join(lines) == text and max(width_of(line, 3) for line in lines) <= 20
