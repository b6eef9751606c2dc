"""Users' text as `Content`. Textual reads a plain string as markup, so no string of theirs reaches a widget."""

from collections.abc import Iterable
from itertools import islice

from rich.cells import cell_len, set_cell_size
from textual.content import Content

from ..core.text.strings import one_line, strip_controls

MUTED = "$foreground-muted"
FAINT = "$foreground-disabled"
STRONG = "bold"
PRIMARY = "$text-primary"
SECONDARY = "$text-secondary"
ACCENT = "$text-accent"
GOOD = "$text-success"
WARNING = "$text-warning"
ERROR = "$text-error"
KEY = "bold $text-accent"
TONES = {"plain": "", "dim": MUTED, "accent": PRIMARY, "good": GOOD, "warn": WARNING, "bad": ERROR}

_MEASURED = 100
_READABLE = 14


def safe(text: str, style: str = "") -> Content:
    """`text` exactly as typed, less anything that a terminal would obey."""
    return Content.styled(strip_controls(text).expandtabs(4), style)


def line(text: str, style: str = "") -> Content:
    """A one-line preview of `text`."""
    return Content.styled(one_line(text, 300), style)


def cell(text: str, width: int, style: str = "", *, right: bool = False) -> Content:
    """A one-line preview of `text` that is exactly `width` cells wide, so that columns line up."""
    if width <= 0:
        return Content()
    shown = one_line(text, 2 * width + 2)
    if cell_len(shown) > width:
        shown = set_cell_size(shown, width - 1).rstrip() + "…"
    padding = " " * (width - cell_len(shown))
    return Content.styled(padding + shown if right else shown + padding, style)


def name_column(names: Iterable[str], width: int) -> int:
    """The cells for a column of `names` in a row of `width`. A long list is not measured."""
    most, measured = max(16, min(24, width // 3)), list(islice(names, _MEASURED))
    return most if len(measured) == _MEASURED else min(most, max(map(cell_len, measured), default=0))


def with_aside(text: Content, aside: Content, room: int, *, whole: bool = False) -> Content:
    """`text` and then `aside` within `room` cells. The aside is left out if too little of it would show to be read."""
    free = room - text.cell_length - 2
    if not aside or free < (aside.cell_length if whole else min(aside.cell_length, _READABLE)):
        return text
    return Content.assemble(text, "  ", aside.truncate(free, ellipsis=True))


def spread(left: Content, right: Content, width: int) -> Content:
    """`left` and `right` at the two ends of `width` cells. `left` is cut first."""
    room = width - right.cell_length - bool(right)
    if room <= 0:
        return left.truncate(width, ellipsis=True, pad=True)
    return Content.assemble(left.truncate(room, ellipsis=True, pad=True), " " if right else "", right)
