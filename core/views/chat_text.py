"""Pages as lines of text for a narrow screen with no columns: a chat or a notification."""

from collections.abc import Iterator
from typing import NamedTuple

from ..text.wording import dot_join
from .page import Bars, Block, Fields, Heading, Page, Row, Rows, bar, cell_text


class ChatLine(NamedTuple):
    """Plain text, which may hold line breaks of its own."""

    text: str
    bold: bool = False


def format_page(page: Page, *, ids: bool = True) -> list[ChatLine]:
    """The lines of `page`, with an empty one between its parts. Without `ids`, rows do not give their record's."""
    lines = [line for line in (ChatLine(page.title, bold=True), ChatLine(page.subtitle)) if line.text]
    after_heading = False
    for block in page.blocks:
        if drawn := [ChatLine(text, isinstance(block, Heading)) for text in _format_block(block, ids) if text]:
            lines += drawn if after_heading or not lines else [ChatLine(""), *drawn]
            after_heading = isinstance(block, Heading)
    return lines


def _format_block(block: Block, ids: bool) -> Iterator[str]:
    if isinstance(block, Rows):
        yield from [_format_row(row, ids) for row in block.rows] or [block.empty]
    elif isinstance(block, Fields):
        yield from (f"{label}: {cell_text(value)}" for label, value in block.pairs if cell_text(value))
    elif isinstance(block, Bars):
        top = max((value for _, value in block.bars), default=0)
        yield from (f"{label} {bar(value, top, 10)} {value:,}" for label, value in block.bars)
    else:
        yield block.text


def _format_row(row: Row, ids: bool) -> str:
    """A row may wrap, so a bullet marks where each begins."""
    cells = (" ".join(cell_text(cell).split()) for cell in row.cells)
    text = dot_join(*(cell for cell in cells if ids or row.run != f"/muse show {cell}"))
    return text and f"• {text}"
