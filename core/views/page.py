"""What an answer looks like, without saying how to draw it. The shell and the dashboard both draw these.

Every string is plain text, often the user's own: a front end never reads markup in it, except in `Markdown`.
"""

from collections.abc import Sequence

from msgspec import Struct

from ..text.strings import one_line
from ..text.wording import Tone

_TITLE_CHARS = 80


class Span(Struct, frozen=True):
    """Text with a tone. The tone only repeats what the words say, since colour may be off."""

    text: str
    tone: Tone = "plain"


Cell = str | Span


class Heading(Struct, frozen=True):
    """The title of the blocks that follow."""

    text: str
    key: str = ""
    """Identifies the section to a front end that treats it specially. Unlike `text`, it is never reworded."""


class Paragraph(Struct, frozen=True):
    """Text that wraps, with its own line breaks kept."""

    text: str
    tone: Tone = "plain"


class Markdown(Struct, frozen=True):
    """An article's body."""

    text: str


class Fields(Struct, frozen=True):
    """Labelled values, one under another. Empty ones are not drawn."""

    pairs: Sequence[tuple[str, Cell]]


class Row(Struct, frozen=True):
    """One line of a table. Choosing it runs the line `run`, or opens the palette with `prompt` typed."""

    cells: Sequence[Cell]
    run: str = ""
    prompt: str = ""


class Rows(Struct, frozen=True):
    """A table. Without `columns` it has no header; without rows it shows `empty`."""

    rows: Sequence[Row]
    columns: Sequence[str] = ()
    empty: str = ""


class Bars(Struct, frozen=True):
    """A bar chart: a label and a count for each bar."""

    bars: Sequence[tuple[str, int]]


Block = Heading | Paragraph | Markdown | Fields | Rows | Bars


class Page(Struct, frozen=True):
    """A title and the blocks under it."""

    title: str
    blocks: Sequence[Block]
    subtitle: str = ""


def section(heading: str, text: str, tone: Tone = "plain") -> list[Block]:
    """A heading and its paragraph, or nothing where there is no text."""
    return [Heading(heading), Paragraph(text, tone)] if text else []


def rows_section(heading: str, rows: Sequence[Row]) -> list[Block]:
    """A heading and its rows, or nothing where there are none."""
    return [Heading(heading), Rows(rows)] if rows else []


def split_title(text: str) -> tuple[str, list[Block]]:
    """A one-line title for `text`, and the full text as a paragraph where the title cannot hold it."""
    title = one_line(text, _TITLE_CHARS)
    return title, [] if title == text else [Paragraph(text)]


def meter(percent: int, cells: int = 5) -> str:
    """A progress bar that is empty only at 0 and full only at 100."""
    filled = cells if percent >= 100 else min(cells - 1, max(percent > 0, round(percent * cells / 100)))
    return "▰" * filled + "▱" * (cells - filled)


def spark(values: Sequence[int]) -> str:
    """One cell a value, as tall as its share of the largest. Only zero is flat."""
    top = max(values, default=0)
    return "".join("▂▃▄▅▆▇█"[(value * 7 - 1) // top] if value > 0 else "▁" for value in values)


def bar(value: int, top: int, cells: int) -> str:
    """A horizontal bar, to an eighth of a cell."""
    whole, part = divmod(max(value > 0, round(value * cells * 8 / top)) if top else 0, 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[part].strip()


def cell_text(cell: Cell) -> str:
    """The words of a cell."""
    return cell if isinstance(cell, str) else cell.text
