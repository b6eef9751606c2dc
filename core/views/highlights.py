"""The page of a chat's highlights."""

from collections.abc import Sequence

from ..exchange.highlights.lines import Highlight, choose_due
from ..services import Services
from ..text.strings import one_line
from ..text.wording import format_count, format_instant, short_day
from .page import Page, Paragraph, Row, Rows, Span


def highlights_page(muse: Services, lines: Sequence[Highlight]) -> Page:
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


def highlight_page(muse: Services, line: Highlight) -> Page:
    """One whole message, and what keeping it makes."""
    now = muse.clock.now()
    if line.keep_as == "reminder":
        made = f"a reminder for {format_instant(line.due or choose_due(line.text, line.at, muse.clock), now)}"
    else:
        made = f"{'a lasting fact' if line.keep_as == 'fact' else 'a note'} about {line.person}"
    blocks = [Paragraph(line.text), Paragraph(f"If ticked, it becomes {made}.", "dim")]
    return Page(line.speaker, blocks, format_instant(line.at, now) if line.at else "")
