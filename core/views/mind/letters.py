"""Pages for letters."""

from collections.abc import Sequence

from ...mind.work.records import THE_USER, Letter
from ...services import Services
from ...text.strings import one_line
from ...text.wording import dot_join, format_instant, short_day
from ..page import Fields, Page, Paragraph, Row, Rows, Span


def _format_party(name: str) -> str:
    return "you" if name == THE_USER else name


def letter_page(muse: Services, letter: Letter) -> Page:
    """One letter in full."""
    facts = [
        ("To", _format_party(letter.to)),
        ("Sent", format_instant(letter.created, muse.clock.now())),
        ("Task", letter.task_id),
    ]
    subtitle = dot_join(letter.id, letter.letter_type, "read" if letter.read else "unread")
    return Page(f"From {_format_party(letter.sender)}", [Paragraph(letter.content), Fields(facts)], subtitle)


def letters_page(muse: Services, letters: Sequence[Letter]) -> Page:
    """A table of letters. Choosing one that is to the user marks it read."""
    clock = muse.clock
    rows = [
        Row(
            [
                Span(each.id, "dim"),
                Span(short_day(clock.day(each.created), clock.today()), "dim"),
                f"{_format_party(each.sender)} to {_format_party(each.to)}",
                one_line(each.content, 300),
                Span(
                    dot_join(each.letter_type != "personal" and each.letter_type, not each.read and "unread"), "accent"
                ),
            ],
            f"/mind read {each.id}" if each.to == THE_USER else f"/muse show {each.id}",
        )
        for each in letters
    ]
    table = Rows(
        rows, ("Id", "Sent", "Between", "Letter", ""), "No letters. `mind letter TEXT` writes one to the mind."
    )
    return Page("Letters", [table])
