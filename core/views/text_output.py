"""Pages as plain text, for pipes and files: one line a row, with tabs between its cells."""

import sys
from collections.abc import Iterator

from ..text.strings import strip_controls
from .page import Bars, Block, Cell, Fields, Heading, Page, Rows, bar, cell_text


def draw(page: Page) -> None:
    """Print `page`. A bare listing has no title or header, so that each line is a record."""
    listing = len(page.blocks) == 1 and isinstance(page.blocks[0], Rows) and page.blocks[0].columns
    lines = [] if listing else list(filter(None, [page.title, page.subtitle]))
    after_heading = False
    for block in page.blocks:
        if drawn := list(_format_block(block)):
            lines += drawn if after_heading or not lines else ["", *drawn]
            after_heading = isinstance(block, Heading)
    sys.stdout.write(strip_controls("\n".join(lines)) + "\n")


def _format_cell(cell: Cell) -> str:
    """On one line. A span keeps the spaces that pad it, as those of the help do to line up."""
    padding = "" if isinstance(cell, str) else cell.text[len(cell.text.rstrip(" ")) :]
    return " ".join(cell_text(cell).split()) + padding


def _format_block(block: Block) -> Iterator[str]:
    if isinstance(block, Rows):
        yield from ("\t".join(map(_format_cell, row.cells)).rstrip() for row in block.rows)
        if block.empty and not block.rows:
            yield block.empty
    elif isinstance(block, Fields):
        yield from (f"{label}: {cell_text(value)}" for label, value in block.pairs if cell_text(value))
    elif isinstance(block, Bars):
        top = max((value for _, value in block.bars), default=0)
        yield from (f"{label}\t{value}\t{bar(value, top, 30)}".rstrip() for label, value in block.bars)
    else:
        yield block.text
