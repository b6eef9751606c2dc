"""The page of a chat's highlights."""

from collections.abc import Sequence

from ..exchange.highlights.lines import Highlight, choose_due
from ..services import Services
from ..text.strings import one_line
from ..text.wording import dot_join, format_count, format_instant, short_day
from .page import Page, Paragraph, Row, Rows, Span, section


def highlights_page(muse: Services, lines: Sequence[Highlight]) -> Page:
    """Every line, with a tick at the likely ones."""
    clock = muse.clock
    rows = [
        Row(
            [
                Span("✓" * line.likely, "good"),
                Span(short_day(clock.day(line.at), clock.today()) if line.at else "", "dim"),
                Span(one_line(line.speaker, 24), "plain" if line.likely else "dim"),
                Span(
                    dot_join(one_line(line.text, 400), line.note and f"model: {one_line(line.note)}"),
                    "plain" if line.likely else "dim",
                ),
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
    blocks = [
        Paragraph(line.text),
        *section(f"As the model {line.model} words it", line.note, "accent"),
        Paragraph(f"If ticked, {'that' if line.note else 'it'} becomes {made}.", "dim"),
    ]
    return Page(line.speaker, blocks, format_instant(line.at, now) if line.at else "")
