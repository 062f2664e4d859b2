"""The kit as a screen sees it: one object that offers every widget."""

import pygame

from game.ui.kit.buttons import Buttons
from game.ui.kit.choices import Choices
from game.ui.kit.core import Core
from game.ui.kit.fields import Fields
from game.ui.kit.menus import Menus
from game.ui.kit.notices import Notices
from game.ui.kit.numbers import Numbers
from game.ui.kit.paint import Paint
from game.ui.kit.scrolling import Scrolling


class Ui(Core):
    """Each part keeps its own state and is given the parts that it needs. Their methods are offered here by name,
    so that a screen writes `ui.button` without knowing which part draws it.
    """

    def __init__(self) -> None:
        super().__init__()

        self.px = self.measures.px
        self.units = self.measures.units
        self.cut_top = self.measures.cut_top
        self.cut_bottom = self.measures.cut_bottom
        self.cut_left = self.measures.cut_left
        self.cut_right = self.measures.cut_right
        self.inset = self.measures.inset
        self.centred = self.measures.centred
        self.columns = self.measures.columns
        self.rows = self.measures.rows

        self.paint = Paint(self)
        self.kept = self.paint.kept
        self.box = self.paint.box
        self.panel = self.paint.panel
        self.rule = self.paint.rule
        self.text_width = self.paint.text_width
        self.line_height = self.paint.line_height
        self.wrap = self.paint.wrap
        self.text_height = self.paint.text_height
        self.label = self.paint.label
        self.paragraph = self.paint.paragraph
        self.cut_paragraph = self.paint.cut_paragraph
        self.write = self.paint.write
        self.heading = self.paint.heading
        self.icon = self.paint.icon
        self.keycap_width = self.paint.keycap_width
        self.keycap = self.paint.keycap
        self.progress = self.paint.progress
        self.form_row = self.paint.form_row

        self.notices = Notices(self, self.paint)
        self.toast = self.notices.toast
        self.banners = self.notices.banners

        self.buttons = Buttons(self, self.paint, self.notices)
        self.press = self.buttons.press
        self.control = self.buttons.control
        self.button = self.buttons.button
        self.button_width = self.buttons.button_width
        self.toggle = self.buttons.toggle
        self.row = self.buttons.row

        self.scrolling = Scrolling(self, self.paint)
        self.list_rows = self.scrolling.list_rows
        self.scroll = self.scrolling.scroll
        self.scroll_to_top = self.scrolling.scroll_to_top
        self.reveal = self.scrolling.reveal

        self.menus = Menus(self, self.paint, self.buttons, self.scrolling)
        self.menu = self.menus.menu

        self.choices = Choices(self, self.paint, self.buttons, self.menus)
        self.segmented = self.choices.segmented
        self.tabs = self.choices.tabs
        self.dropdown = self.choices.dropdown
        self.slider = self.choices.slider

        self.fields = Fields(self, self.paint, self.buttons, self.scrolling)
        self.entered = self.fields.entered
        self.text_field = self.fields.text_field

        self.numbers = Numbers(self, self.paint, self.buttons, self.fields)
        self.stepper = self.numbers.stepper

    @property
    def scale(self) -> float:
        return self.measures.scale

    @property
    def bad_number(self) -> str:
        return self.numbers.bad_number

    @property
    def typing_paragraph(self) -> bool:
        return self.fields.typing_paragraph

    def begin(self, surface: pygame.Surface, event: pygame.Event | None, painting: bool, now: float) -> None:
        super().begin(surface, event, painting, now)
        self.notices.pointed_out = ()
        self.fields.begin()
        self.numbers.begin()

    def end(self) -> None:
        self.fields.end()
        super().end()
