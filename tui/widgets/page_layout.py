"""Lays out a core `Page` as lines. Each is made only when asked for, so a long page costs what is seen of it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content

from ...core.text.strings import one_line
from ...core.views.page import Bars, Block, Cell, Fields, Heading, Markdown, Page, Paragraph, Row, Rows, Span, bar
from ..text import ACCENT, MUTED, PRIMARY, STRONG, TONES, cell, line, safe
from .wrapping import wrap, wrap_hanging

HEADING = f"bold {ACCENT}"
RULE = "$border-blurred"
LINK = "muse_link"
"""The key, in a style's meta, of the web address that its text leads to."""

_GAP = 2
_NARROWEST = 12
_READABLE = 22
_MEASURED = 60  # rows; a longer table has one line a row
_LINES_A_ROW = 3
_TITLE_MARGIN = 2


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
    yield from block_lines(page.blocks, width, apart=bool(head))


def block_lines(blocks: Sequence[Block], width: int, *, apart: bool = False) -> Iterator[PageLine]:
    """`blocks` with a blank line between them; with `apart`, before the first too."""
    for block in blocks:
        lines = _lay_out_block(block, width)
        if first := next(lines, None):
            yield from (BLANK, first) if apart else (first,)
            yield from lines
            apart = not isinstance(block, Heading)


def text_of(value: Cell) -> str:
    """The words of a cell."""
    return value if isinstance(value, str) else value.text


def tone_of(value: Cell) -> str:
    """The style of a cell."""
    return "" if isinstance(value, str) else TONES[value.tone]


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
            return _lay_out_table(block, width) if block.rows else _lay_out_block(Paragraph(block.empty, "dim"), width)


def _lay_out_fields(block: Fields, width: int) -> Iterator[Content]:
    pairs = [(name, value) for name, value in block.pairs if text_of(value)]
    names = min(max((cell_len(name) for name, _ in pairs), default=0), width // 2)
    for name, value in pairs:
        yield from wrap_hanging(cell(name, names, MUTED).pad_right(_GAP), safe(text_of(value), tone_of(value)), width)


def _lay_out_bars(block: Bars, width: int) -> Iterator[Content]:
    top = max((count for _, count in block.bars), default=0)
    names = min(max((cell_len(name) for name, _ in block.bars), default=0), width // 3)
    digits = len(f"{top:,}")
    room = max(1, min(40, width - names - digits - 2 * _GAP))
    for name, count in block.bars:
        yield Content.assemble(
            cell(name, names, MUTED), f"{count:>{digits + _GAP},}", " " * _GAP, (bar(count, top, room), PRIMARY)
        )


def _lay_out_table(block: Rows, width: int) -> Iterator[PageLine]:
    wanted = _measure_columns(block, width)
    widths, main = _fit_columns(wanted, width), wanted.index(max(wanted))
    long = len(block.rows) > _MEASURED
    cramped = len(widths) < len(wanted) or widths[main] < min(wanted[main], _READABLE)
    stacked = cramped and len(wanted) > 2 and not (long and block.rows[0].run)
    if block.columns and not stacked:
        yield PageLine(_cut_row(Row([Span(name, "dim") for name in block.columns]), widths))
        yield PageLine(safe("─" * min(width, sum(cells + _GAP for cells in widths if cells) - _GAP), RULE))
    for row in block.rows:
        # A row that opens nothing is the only place where its text can be read, so it is never cut.
        chosen = row if row.run or row.prompt else None
        if stacked:
            yield from (PageLine(content, chosen) for content in _stack_row(row, block.columns, main, width))
        elif long and chosen:
            yield PageLine(partial(_cut_row, row, widths), chosen)
        else:
            yield from (PageLine(content, chosen) for content in _wrap_row(row, widths, bool(chosen)))


def _measure_columns(block: Rows, width: int) -> list[int]:
    """The cells that each column would fill; none for an empty one. A long table is measured by a sample."""
    rows = block.rows
    sample = [*rows[:: max(1, len(rows) // _MEASURED)], *rows[:_MEASURED], rows[-1]] if rows[_MEASURED:] else rows
    columns = zip_longest(*(row.cells for row in sample), fillvalue="")
    wanted = [min(width, max(cell_len(one_line(text_of(value), width)) for value in each)) for each in columns]
    for index, name in enumerate(block.columns[: len(wanted)]):
        wanted[index] = wanted[index] and max(wanted[index], cell_len(name))
    return wanted or [0]


def _fit_columns(wanted: Sequence[int], width: int) -> list[int]:
    """The widest columns give way first, and then the last ones go."""
    kept = list(wanted)

    def needs(most: int) -> int:
        return sum(min(cells, most) + _GAP for cells in kept if cells) - _GAP

    while len(kept) > 2 and needs(_NARROWEST) > width:
        kept.pop()
    most = next((most for most in range(width, 2, -1) if needs(most) <= width), 2)
    return [min(cells, most) for cells in kept]


def _stack_row(row: Row, columns: Sequence[str], main: int, width: int) -> Iterator[Content]:
    """For want of room: the main cell on lines of its own, and the others under it."""
    opens = bool(row.run or row.prompt)
    others: list[Content] = []
    for index, value in enumerate(row.cells):
        if index == main:
            yield from _cell_lines(value, width, opens)
        elif text := text_of(value):
            name = f"{columns[index]}: " if index < len(columns) and columns[index] and not opens else ""
            others.append(safe(name, MUTED) + (line if opens else safe)(text, tone_of(value) or MUTED))
    if others:
        yield from wrap_hanging(Content(" " * _GAP), safe(" · ", MUTED).join(others), width)


def _cut_row(row: Row, widths: Sequence[int]) -> Content:
    return _join_cells(
        [cell(text_of(v), cells, tone_of(v)) for v, cells in zip(row.cells, widths, strict=False) if cells]
    )


def _wrap_row(row: Row, widths: Sequence[int], cut: bool) -> Iterator[Content]:
    shown = [(value, cells) for value, cells in zip(row.cells, widths, strict=False) if cells]
    columns = [_cell_lines(value, cells, cut) for value, cells in shown]
    for parts in zip_longest(*columns, fillvalue=Content()):
        yield _join_cells([part.truncate(cells, pad=True) for part, (_, cells) in zip(parts, shown, strict=True)])


def _cell_lines(value: Cell, cells: int, cut: bool) -> Iterator[Content]:
    if not cut:
        return wrap(safe(text_of(value), tone_of(value)), cells)
    lines = list(islice(wrap(line(text_of(value), tone_of(value)), cells), _LINES_A_ROW + 1))
    if lines[_LINES_A_ROW:]:
        lines[_LINES_A_ROW - 1 :] = [(lines[_LINES_A_ROW - 1].truncate(cells - 1)).append_text("…", tone_of(value))]
    return iter(lines)


def _join_cells(cells: Sequence[Content]) -> Content:
    return Content(" " * _GAP).join(cells)
