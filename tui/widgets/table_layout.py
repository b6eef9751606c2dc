"""Lays out a table as lines: in columns, or with each row stacked where the width is short."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, zip_longest

from rich.cells import cell_len
from textual.content import Content

from ...core.text.strings import one_line
from ...core.views.page import Cell, Row, Rows, Span, cell_text
from ..text import MUTED, cell, line, safe
from .page_line import COLUMN_GAP, RULE, PageLine, tone_of
from .wrapping import wrap, wrap_hanging

_NARROWEST = 12
_READABLE = 22
_MEASURED = 60  # rows; a longer table has one line a row
_LINES_A_ROW = 3


def lay_out_table(block: Rows, width: int) -> Iterator[PageLine]:
    """The header and the rows, or the table's text for having none."""
    if not block.rows:
        yield from map(PageLine, wrap(safe(block.empty, MUTED), width) if block.empty else ())
        return
    wanted = _measure_columns(block, width)
    widths, main = _fit_columns(wanted, width), wanted.index(max(wanted))
    long = len(block.rows) > _MEASURED
    # Beside three or more labels, as a note is, the text should still have half the line.
    readable = max(_READABLE, width // 2) if sum(map(bool, wanted)) > 3 else _READABLE
    cramped = len(widths) < len(wanted) or widths[main] < min(wanted[main], readable)
    stacked = cramped and len(wanted) > 2 and not (long and block.rows[0].run)
    if block.columns and not stacked:
        yield PageLine(_cut_row(Row([Span(name, "dim") for name in block.columns]), widths))
        yield PageLine(safe("─" * min(width, sum(cells + COLUMN_GAP for cells in widths if cells) - COLUMN_GAP), RULE))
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
    wanted = [min(width, max(cell_len(one_line(cell_text(value), width)) for value in each)) for each in columns]
    for index, name in enumerate(block.columns[: len(wanted)]):
        wanted[index] = wanted[index] and max(wanted[index], cell_len(name))
    return wanted or [0]


def _fit_columns(wanted: Sequence[int], width: int) -> list[int]:
    """The widest columns give way first, and then the last ones go."""
    kept = list(wanted)

    def needs(most: int) -> int:
        return sum(min(cells, most) + COLUMN_GAP for cells in kept if cells) - COLUMN_GAP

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
        elif text := cell_text(value):
            name = f"{columns[index]}: " if index < len(columns) and columns[index] and not opens else ""
            others.append(safe(name, MUTED) + (line if opens else safe)(text, tone_of(value) or MUTED))
    if others:
        yield from wrap_hanging(Content(" " * COLUMN_GAP), safe(" · ", MUTED).join(others), width)


def _cut_row(row: Row, widths: Sequence[int]) -> Content:
    return _join_cells(
        [cell(cell_text(v), cells, tone_of(v)) for v, cells in zip(row.cells, widths, strict=False) if cells]
    )


def _wrap_row(row: Row, widths: Sequence[int], cut: bool) -> Iterator[Content]:
    shown = [(value, cells) for value, cells in zip(row.cells, widths, strict=False) if cells]
    columns = [_cell_lines(value, cells, cut) for value, cells in shown]
    for parts in zip_longest(*columns, fillvalue=Content()):
        yield _join_cells([part.truncate(cells, pad=True) for part, (_, cells) in zip(parts, shown, strict=True)])


def _cell_lines(value: Cell, cells: int, cut: bool) -> Iterator[Content]:
    if not cut:
        return wrap(safe(cell_text(value), tone_of(value)), cells)
    lines = list(islice(wrap(line(cell_text(value), tone_of(value)), cells), _LINES_A_ROW + 1))
    if lines[_LINES_A_ROW:]:
        lines[_LINES_A_ROW - 1 :] = [(lines[_LINES_A_ROW - 1].truncate(cells - 1)).append_text("…", tone_of(value))]
    return iter(lines)


def _join_cells(cells: Sequence[Content]) -> Content:
    return Content(" " * COLUMN_GAP).join(cells)
