"""Pages drawn with Rich, for a terminal."""

import time
from collections.abc import Callable, Generator
from contextlib import contextmanager

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from ..core.text.strings import one_line, strip_controls
from ..core.views.page import Bars, Block, Cell, Fields, Heading, Markdown, Page, Paragraph, Rows, bar, cell_text

_STYLES = {"plain": "", "dim": "dim", "accent": "cyan", "good": "green", "warn": "yellow", "bad": "red"}
# Rich measures each cell of a table several times. Past this, rows are laid out directly.
_LONG_LISTING = 100
_GAP = 2
# A column no wider than this never wraps, and one that wraps is never made narrower.
_NARROW_COLUMN = 16


def draw(page: Page) -> None:
    """Print `page`. Every string goes in as Text, so none is read as markup."""
    console = Console(highlight=False, markup=False, emoji=False)
    console.print(Text(strip_controls(page.title), "bold"))
    if page.subtitle:
        console.print(Text(strip_controls(page.subtitle), "dim"))
    after_heading = False
    for block in page.blocks:
        if (drawn := _render_block(block, console.width)) is not None:
            if not after_heading:
                console.print()
            console.print(drawn, soft_wrap=isinstance(block, Rows) and len(block.rows) > _LONG_LISTING)
            after_heading = isinstance(block, Heading)


def _render_cell(cell: Cell) -> Text:
    return Text(strip_controls(cell_text(cell)), "" if isinstance(cell, str) else _STYLES[cell.tone])


def _render_block(block: Block, width: int) -> RenderableType | None:
    match block:
        case Heading():
            return Text(strip_controls(block.text), "bold cyan")
        case Paragraph():
            return Text(strip_controls(block.text), _STYLES[block.tone])
        case Markdown():
            from rich.markdown import Markdown as Rendered

            return Rendered(strip_controls(block.text), hyperlinks=False)
        case Fields():
            return _render_grid(
                [
                    [Text(strip_controls(name), "dim"), _render_cell(value)]
                    for name, value in block.pairs
                    if cell_text(value)
                ]
            )
        case Bars():
            top, cells = max((value for _, value in block.bars), default=0), min(40, width // 2)
            return _render_grid(
                [[_render_cell(name), Text(str(n)), Text(bar(n, top, cells), "cyan")] for name, n in block.bars]
            )
        case Rows():
            if not block.rows:
                return Text(block.empty, "dim") if block.empty else None
            return (
                _render_long_listing(block, width) if len(block.rows) > _LONG_LISTING else _render_table(block, width)
            )


def _render_grid(rows: list[list[Text]]) -> Table | None:
    grid = Table.grid(padding=(0, _GAP))
    for _ in rows[0] if rows else ():
        grid.add_column(overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid if rows else None


def _collect_columns(block: Rows) -> list[tuple[str, list[Cell]]]:
    """Each column that holds anything, with its header."""
    columns: list[tuple[str, list[Cell]]] = []
    for index in range(max(len(row.cells) for row in block.rows)):
        cells = [row.cells[index] if index < len(row.cells) else "" for row in block.rows]
        if any(map(cell_text, cells)):
            columns.append((block.columns[index] if index < len(block.columns) else "", cells))
    return columns


def _render_table(block: Rows, width: int) -> Table:
    table = Table(box=None, show_header=bool(block.columns), header_style="dim underline", pad_edge=False)
    columns = _collect_columns(block)
    widths = [max(cell_len(cell_text(cell)) for cell in (header, *cells)) for header, cells in columns]
    # In a narrow terminal the short columns would squeeze the titles to nothing, so there they all wrap.
    fits = sum(min(each, _NARROW_COLUMN) + _GAP for each in widths) - _GAP <= width
    for (header, _), widest in zip(columns, widths, strict=True):
        table.add_column(Text(header), overflow="fold", no_wrap=fits and widest <= _NARROW_COLUMN)
    for row in zip(*(cells for _, cells in columns), strict=True):
        table.add_row(*map(_render_cell, row))
    return table


def _render_long_listing(block: Rows, width: int) -> Text:
    """One line a row, with the widest columns cut to fit."""
    columns = [
        [header] * bool(block.columns) + [one_line(cell_text(cell)) for cell in cells]
        for header, cells in _collect_columns(block)
    ]
    widths = [max(map(cell_len, column)) for column in columns]
    while sum(widths) + _GAP * (len(widths) - 1) > width and max(widths) > 4:
        widths[widths.index(max(widths))] -= 1
    lines = ((" " * _GAP).join(map(_fit_to_width, row, widths)).rstrip() for row in zip(*columns, strict=True))
    return Text("\n".join(lines))


def _fit_to_width(text: str, cells: int) -> str:
    from rich.cells import set_cell_size

    return set_cell_size(text, cells) if cell_len(text) <= cells else set_cell_size(text, cells - 1) + "…"


@contextmanager
def progress_bar() -> Generator[Callable[[int, int], None]]:
    """A bar on standard error that appears only once the work has taken a moment."""
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), transient=True)
    task, started = bar.add_task("Working"), time.monotonic()

    def report(done: int, total: int) -> None:
        if time.monotonic() - started > 0.5:
            bar.start()
            bar.update(task, completed=done, total=total or None)

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
