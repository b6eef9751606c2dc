"""One laid-out line of a page, and the styles that pages, tables and Markdown share."""

from collections.abc import Callable
from typing import NamedTuple

from textual.content import Content

from ...core.views.page import Cell, Row
from ..text import ACCENT, TONES

HEADING = f"bold {ACCENT}"
RULE = "$border-blurred"
LINK = "muse_link"
"""The key, in a style's meta, of the web address that its text leads to."""

COLUMN_GAP = 2


class PageLine(NamedTuple):
    """One line of a page."""

    drawn: Content | Callable[[], Content]
    row: Row | None = None
    """The row that it belongs to, where that can be chosen."""
    at: int = 0
    """In an article, how many characters of the body come before it."""

    @property
    def content(self) -> Content:
        """What it shows."""
        return self.drawn if isinstance(self.drawn, Content) else self.drawn()


BLANK = PageLine(Content())


def tone_of(value: Cell) -> str:
    """The style of a cell."""
    return "" if isinstance(value, str) else TONES[value.tone]
