"""Lays out a core `Page` as lines. Each is made only when asked for, so a long page costs what is seen of it."""

from collections.abc import Iterator, Sequence
from itertools import chain

from rich.cells import cell_len
from textual.content import Content

from ...core.text.strings import one_line
from ...core.views.page import Bars, Block, Fields, Heading, Markdown, Page, Paragraph, Rows, bar, cell_text
from ..text import MUTED, PRIMARY, STRONG, TONES, cell, safe
from .page_line import BLANK, COLUMN_GAP, HEADING, PageLine, tone_of
from .table_layout import lay_out_table
from .wrapping import wrap, wrap_hanging

_TITLE_MARGIN = 2


def page_lines(page: Page, width: int) -> Iterator[Content]:
    """The lines of `page`, for a frame that shows its title."""
    return (each.content for each in lay_out(page, width))


def lay_out(page: Page, width: int, *, titled: bool = False) -> Iterator[PageLine]:
    """The subtitle and the blocks; and first the title, if asked for or if a frame's border could not hold it."""
    head: list[Iterator[Content]] = []
    opening = page.blocks[0] if page.blocks else None
    # A title cut from the page's first words would only say them twice.
    cut_from_text = isinstance(opening, Paragraph) and one_line(opening.text).startswith(page.title.rstrip("… "))
    if (titled or cell_len(page.title) > width - _TITLE_MARGIN or "\n" in page.title) and not cut_from_text:
        head.append(wrap(safe(page.title, STRONG), width))
    if page.subtitle:
        head.append(wrap(safe(page.subtitle, MUTED), width))
    yield from map(PageLine, chain(*head))
    yield from block_lines(page.blocks, width, leading_blank=bool(head))


def block_lines(blocks: Sequence[Block], width: int, *, leading_blank: bool = False) -> Iterator[PageLine]:
    """`blocks` with a blank line between them; with `leading_blank`, before the first too."""
    for block in blocks:
        lines = _lay_out_block(block, width)
        if first := next(lines, None):
            yield from (BLANK, first) if leading_blank else (first,)
            yield from lines
            leading_blank = not isinstance(block, Heading)


def _lay_out_block(block: Block, width: int) -> Iterator[PageLine]:
    match block:
        case Heading():
            return map(PageLine, wrap(safe(block.text, HEADING), width))
        case Paragraph():
            return map(PageLine, wrap(safe(block.text, TONES[block.tone]), width) if block.text else ())
        case Markdown():
            from .markdown import markdown_lines

            return (PageLine(content, at=at) for content, at in markdown_lines(block.text, width))
        case Fields():
            return map(PageLine, _lay_out_fields(block, width))
        case Bars():
            return map(PageLine, _lay_out_bars(block, width))
        case Rows():
            return lay_out_table(block, width)


def _lay_out_fields(block: Fields, width: int) -> Iterator[Content]:
    pairs = [(name, value) for name, value in block.pairs if cell_text(value)]
    names = min(max((cell_len(name) for name, _ in pairs), default=0), width // 2)
    for name, value in pairs:
        yield from wrap_hanging(
            cell(name, names, MUTED).pad_right(COLUMN_GAP), safe(cell_text(value), tone_of(value)), width
        )


def _lay_out_bars(block: Bars, width: int) -> Iterator[Content]:
    top = max((count for _, count in block.bars), default=0)
    names = min(max((cell_len(name) for name, _ in block.bars), default=0), width // 3)
    digits = len(f"{top:,}")
    room = max(1, min(40, width - names - digits - 2 * COLUMN_GAP))
    for name, count in block.bars:
        yield Content.assemble(
            cell(name, names, MUTED),
            f"{count:>{digits + COLUMN_GAP},}",
            " " * COLUMN_GAP,
            (bar(count, top, room), PRIMARY),
        )
