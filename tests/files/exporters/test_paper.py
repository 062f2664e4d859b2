"""The PDF, rasterised and measured as a ruler would measure the paper."""

from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from msgspec.structs import replace

from game.files.exporters.maps import export_map
from game.files.exporters.options import PAPERS, ExportOptions
from game.model.board import Label
from game.model.message import HexfireError
from game.model.scenario import Scenario
from tests.builders import RULES, H, board, fight, hazard, scenario_of, ship, terrain, token, zone

PER_MM = 8  # pixels


def pdf(on, **options):
    scenario = on if isinstance(on, Scenario) else Scenario("Test", on)
    (data,) = export_map(scenario, RULES, Path("map.pdf"), ExportOptions(**options)).files.values()
    return pypdfium2.PdfDocument(data)


def ink(page):
    """From 0 to 1, by row and column."""
    return 1 - np.asarray(page.render(scale=PER_MM * 25.4 / 72, grayscale=True).to_pil(), float) / 255


def text(page):
    return page.get_textpage().get_text_range()


def peaks(profile, least):
    """The middle of each run above `least`, in mm."""
    edges = np.flatnonzero(np.diff(np.r_[0, profile > least, 0])).reshape(-1, 2)
    return np.array([np.average(np.arange(a, b) + 0.5, weights=profile[a:b]) for a, b in edges]) / PER_MM


class Sheet:
    """Seen along the axis on which hexes follow one another flat side to flat side."""

    def __init__(self, page, orientation):
        picture = ink(page)
        picture = picture if orientation == "pointy" else picture.T
        # The cut marks are all that crosses the margin at these depths.
        margin = round((11.6 if orientation == "pointy" else 7) * PER_MM)
        marks = peaks(picture[margin - 4 : margin + 4].min(axis=0), 0.3)
        self.cuts = marks[0], marks[-1]
        body = picture[25 * PER_MM : -25 * PER_MM]
        # Only a hex's flat side runs straight across for 9 mm; the rows take turns, so there are two to a hex.
        runs = np.lib.stride_tricks.sliding_window_view(body[::PER_MM], 9, axis=0).min(axis=2)
        sides = peaks(runs.max(axis=0), 0.15)
        self.sides = sides[(sides > self.cuts[0] - 4) & (sides < self.cuts[1] + 4)]


def strip(orientation, length):
    return board(*((length, 4) if orientation == "pointy" else (4, length)), orientation=orientation)


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
@pytest.mark.parametrize(("paper", "hex_mm"), [("a3", 25.4), ("a4", 17), ("letter", 17)])
def test_ten_hexes_measure_ten_hexes(orientation, paper, hex_mm):
    document = pdf(strip(orientation, 10), paper=paper, hex_mm=hex_mm)
    assert len(document) == 2
    assert sorted(document[1].get_size()) == pytest.approx([side * 72 / 25.4 for side in PAPERS[paper]], abs=0.01)
    sides = Sheet(document[1], orientation).sides
    assert len(sides) == 22
    assert sides[20] - sides[0] == pytest.approx(10 * hex_mm, rel=0.001)


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_two_sheets_joined_at_their_marks_keep_the_spacing(orientation, paper):
    document = pdf(strip(orientation, 16), paper=paper)
    assert len(document) == 3
    first, second = (Sheet(document[page], orientation) for page in (1, 2))
    slid = second.sides - second.cuts[0] + first.cuts[1]
    sides = np.r_[first.sides[first.sides < first.cuts[1] - 0.5], slid[slid >= first.cuts[1] - 0.5]]
    assert len(sides) == 34
    assert np.diff(sides) == pytest.approx(12.7, abs=0.15)
    assert sides[6] < first.cuts[1] < sides[26]
    assert sides[26] - sides[6] == pytest.approx(254, rel=0.001)


def test_the_ruler_is_ten_centimetres():
    picture = ink(pdf(board(3, 3))[1])
    ticks = peaks(picture[-round(12.6 * PER_MM), : 118 * PER_MM], 0.2)
    assert np.diff(ticks) == pytest.approx([10] * 10, abs=0.1)


def test_light_and_hazards_differ_in_black_and_spare_the_ink():
    things = [zone(light, "A1:G9") for light in ("bright", "dim", "dark")]
    things += [hazard(kind, "A1:G9") for kind in ("smoke", "fire", "vacuum")]
    middles = [ink(pdf(board(6, 9, thing))[1])[900:1400, 600:1100] for thing in things]
    bright, dim, dark = (middle.mean() for middle in middles[:3])
    assert bright * 1.5 < dim < dark / 1.25
    assert dark < 0.06
    assert all(np.abs(a - b).mean() > 0.005 for n, a in enumerate(middles) for b in middles[:n])


def test_each_deck_has_a_key_and_sheets_of_void_are_spared():
    pages = [*map(text, pdf(ship(columns=5)))]
    assert ["KEY" in page for page in pages] == [True, False, True, False]
    assert "Berths" in pages[3] and "Sheet 2" in pages[3] and "A11" in pages[3] and "A11" not in pages[1]
    assert len(pdf(board(20, 24, terrain("void", "F1:T18")))) < len(pdf(board(20, 24)))


def test_the_plan_and_the_party_come_only_when_asked_and_lose_no_words():
    notes = tuple(Label(n, H("B2"), f"<b>note{n}end & " + "word " * 60, True) for n in range(60))
    on = replace(board(5, 4), labels=notes)
    scenario = scenario_of(fight(on, token("Ada", "crew", "A1"), token("Rex", "foe", "C3", hidden=True)))
    assert len(pdf(scenario)) == 2
    _, sheet, party, *plan = map(text, pdf(scenario, plan=True, party=True))
    assert "Ada" in party and "Rex" not in party + sheet and "note" not in party + sheet
    assert "Rex" in plan[0]
    assert all(f"<b>note{n}end &" in "".join(plan) for n in range(60))
    assert len(pdf(replace(scenario, players=""), party=True)) == 2


def test_a_ream_of_paper_is_refused():
    with pytest.raises(HexfireError) as refused:
        pdf(board(40, 40), hex_mm=200)
    assert refused.value.message.key == "export.too_many_sheets"
