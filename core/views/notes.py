"""The page of a note about a person."""

from ..people.records import Note
from ..services import Services
from ..text.wording import dot_join, format_instant, long_day, relative_day
from .page import Fields, Page, Paragraph


def note_page(muse: Services, note: Note) -> Page:
    """A note's full text, time and source."""
    today = muse.clock.today()
    facts = [
        ("Noted", format_instant(note.at, muse.clock.now())),
        ("For", dot_join(long_day(note.day, today), relative_day(note.day, today)) if note.day else ""),
        ("Source", note.source),
        ("Worded by", note.model and f"the model {note.model}"),
    ]
    name = ", ".join(map(muse.people.roster.name_of, note.person_ids))
    return Page(name, [Paragraph(note.text), Fields(facts)], dot_join(f"note #{note.id}", note.kind))
