"""Turns one line of `Content` into a strip, for widgets that draw line by line."""

from rich.segment import Segment
from textual.content import Content
from textual.strip import Strip
from textual.style import Style


def strip_of(content: Content, width: int, style: Style) -> Strip:
    """`content` over `style`, cut or padded to `width` cells."""
    if content.cell_length > width:
        content = content.truncate(width, ellipsis=True)
    segments = [Segment(text, part.rich_style) for text, part in content.render(style, end="") if text]
    return Strip(segments).adjust_cell_length(width, style.rich_style)
