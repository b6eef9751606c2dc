"""A list with a detail that follows its cursor: the base of search, review and the mind."""

from functools import partial
from typing import Any, ClassVar

from textual.binding import BindingType
from textual.containers import Container

from ...core.companion import Companion
from ...core.errors import MuseError
from ...core.views.page import Page, Paragraph
from ..bindings import bind
from ..text import line
from ..widgets.page_layout import lay_out
from ..widgets.page_view import PageView
from ..widgets.row_list import RowList
from .overlay import Overlay

_SIDE_BY_SIDE = 100
_BORDER = 2
_LEAST_LIST_LINES = 3


class ListDetailScreen(Overlay):
    """A list beside or above its detail. A subclass gives the rows, and the page of each."""

    shrinks_list: ClassVar[bool] = True
    """Whether a short list above its detail gives up the lines that it does not need."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("screen.other_half", "tab,shift+tab", "switch_focus", "detail", help="between the list and the detail"),
    ]

    def __init__(self, muse: Companion, rows: RowList[Any]) -> None:
        super().__init__(muse)
        self.rows = rows.add_class("frame")
        self.detail = PageView(max_width=100, ahead=20, classes="frame")
        self.body = Container(self.rows, self.detail, classes="split")
        self._detail_id: object = None

    def page_of(self, item: Any) -> Page:
        """The detail of one row."""
        raise NotImplementedError

    def noun_of(self, item: Any) -> str:
        """The word on the detail's border."""
        return item.stored_as.noun

    def focus_list(self) -> None:
        """Give the keys to the list."""
        self.set_focus(self.rows)

    def show_detail(self) -> None:
        """Show the page of the row under the cursor; of the same row as before, from the same place."""
        item = self.rows.current
        self.detail.display = item is not None
        self._fit_list()
        self.rows.border_subtitle = line(f"{self.rows.index + 1:,} of {len(self.rows.items):,}") if item else None
        if item is None:
            self._set_detail_open(False)
        else:
            self.show_page(item, item.id)

    def show_page(self, item: Any, subject: object) -> None:
        """Show the page of `item`, from the same place while `subject` stays the same."""
        try:
            page = self.page_of(item)
        except MuseError as error:
            page = Page("Cannot be shown", [Paragraph(str(error), "bad")])
        self.detail.border_title = line(self.noun_of(item).capitalize())
        self.detail.show(partial(lay_out, page, titled=True), keep_place=subject == self._detail_id)
        self._detail_id = subject

    def on_resize(self) -> None:
        """Put the detail under the list in a narrow window."""
        self.set_class(self.app.size.width < _SIDE_BY_SIDE, "narrow")
        self._fit_list()

    def on_row_list_moved(self, event: RowList.Moved) -> None:
        """Follow the cursor."""
        event.stop()
        self.show_detail()

    def on_descendant_focus(self) -> None:
        """A click can move the focus too."""
        self.set_class(self.detail.has_focus, "opened")

    def action_switch_focus(self) -> None:
        """Move between the list and the detail."""
        self._set_detail_open(self.focused is not self.detail and self.rows.current is not None)

    def action_back(self) -> None:
        """Leave the detail, then the selection, then the screen."""
        if self.focused is self.detail:
            self._set_detail_open(False)
        elif self.rows.marked:
            self.rows.marked.clear()
            self.reload()
        else:
            super().action_back()

    def _fit_list(self) -> None:
        lines = len(self.rows.items) * self.rows.row_height
        shrinks = self.shrinks_list and lines and self.has_class("narrow")
        self.rows.styles.max_height = max(_LEAST_LIST_LINES, lines) + _BORDER if shrinks else None

    def _set_detail_open(self, opened: bool) -> None:
        self.set_class(opened, "opened")
        if opened:
            self.set_focus(self.detail)
        elif self.focused in (self.detail, None):
            self.focus_list()
