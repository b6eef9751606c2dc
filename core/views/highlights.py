"""The page of a chat's highlights."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..services import Services
from ..text.strings import one_line
from ..text.wording import format_count, short_day
from .page import Page, Row, Rows, Span

if TYPE_CHECKING:
    from ..exchange.highlights.lines import Highlight


def highlights_page(muse: Services, lines: Sequence["Highlight"]) -> Page:
    """Every line, with a tick at the likely ones."""
    clock = muse.clock
    rows = [
        Row(
            [
                Span("✓" * line.likely, "good"),
                Span(short_day(clock.day(line.at), clock.today()) if line.at else "", "dim"),
                Span(one_line(line.speaker, 24), "plain" if line.likely else "dim"),
                Span(one_line(line.text, 400), "plain" if line.likely else "dim"),
            ]
        )
        for line in lines
    ]
    likely = f"{sum(line.likely for line in lines):,} of {format_count(len(lines), 'line')} likely worth keeping"
    return Page("Highlights", [Rows(rows, empty="This chat has no text messages.")], likely)
