"""Breaking text into lines, lazily. Textual's own wrapping takes a Chinese sentence for one word, and does it all."""

import re
from collections.abc import Iterator

from rich.cells import cell_len, chop_cells
from textual.content import Content, Span

_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff01-\uff60\U00020000-\U000323af"
_OPENERS = "（「『《【“‘"
_CLOSERS = "，。、；：？！）」』》】”’…,.;:?!)"
# What stays together: one Chinese character with the punctuation that clings to it, or a word.
_PIECE = rf"([{_OPENERS}]?(?:[^ \n{_WIDE}]{{1,400}}|[^ \n])[{_CLOSERS}]{{0,3}}| ) *|\n"


def find_line_breaks(text: str, width: int) -> Iterator[tuple[int, int]]:
    """Where each line of `text` starts and ends, so that none is wider than `width` cells."""
    width = max(2, width)
    start = end = used = 0
    for piece in re.finditer(_PIECE, text):
        if piece[0] == "\n":
            yield start, end
            start = end = piece.end()
            used = 0
            continue
        cells = cell_len(piece[1])
        if used and used + cells > width:
            yield start, end
            start, used = piece.start(), 0
        if cells > width:
            *full, rest = chop_cells(piece[1], width)
            for part in full:
                yield start, start + len(part)
                start += len(part)
            cells = cell_len(rest)
        end = piece.end(1)
        used += cells + piece.end() - end
    yield start, end


def wrap(content: Content, width: int) -> Iterator[Content]:
    """`content` as lines, each with its own part of the styles."""
    text, waiting = content.plain, sorted(enumerate(content.spans), key=lambda each: -each[1].start)
    current: list[tuple[int, Span]] = []
    for start, end in find_line_breaks(text, width):
        while waiting and waiting[-1][1].start < end:
            current.append(waiting.pop())
        current = sorted(each for each in current if each[1].end > start)
        spans = [Span(max(span.start, start) - start, min(span.end, end) - start, span.style) for _, span in current]
        yield Content(text[start:end], spans)


def wrap_hanging(lead: Content, content: Content, width: int) -> Iterator[Content]:
    """`content` beside `lead`, with its later lines indented to match."""
    for part in wrap(content, width - lead.cell_length):
        yield lead + part
        lead = Content(" " * lead.cell_length)
