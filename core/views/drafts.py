"""Pages and rows for drafts."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..people.records import Draft
from ..services import Services
from ..text.strings import one_line
from ..text.wording import dot_join, format_instant
from .brief import brief_page
from .page import Fields, Page, Paragraph, Row, Rows, Span


def draft_page(muse: Services, draft: Draft) -> Page:
    """A draft's full text, and when it was written and sent."""
    now = muse.clock.now()
    facts = [
        ("Written", format_instant(draft.created, now)),
        ("By", draft.model and f"the model {draft.model}"),
        ("Sent", format_instant(draft.sent, now) if draft.sent else ""),
    ]
    blocks = [Paragraph(draft.text), Fields(facts)]
    if draft.status == "open":
        blocks.append(Paragraph("Muse never sends a draft. Send it yourself, then mark it sent.", "dim"))
    name = muse.people.roster.with_contact(draft).contact
    return Page(f"To {name}", blocks, dot_join(f"draft #{draft.id}", draft.status))


def draft_rows(drafts: Sequence[Draft], columns: Sequence[str] = (), empty: str = "") -> Rows:
    """A table of drafts, each row of which opens its draft."""
    rows = [
        Row(
            [
                Span(f"#{draft.id}", "dim"),
                one_line(draft.contact, 40),
                one_line(draft.text),
                Span(draft.status, "good" if draft.status == "sent" else "dim"),
            ],
            run=f"/muse show #{draft.id}",
        )
        for draft in drafts
    ]
    return Rows(rows, columns, empty)


def drafts_page(drafts: Sequence[Draft], *, all: bool) -> Page:
    """The list of open drafts, or of `all` drafts."""
    rows = draft_rows(drafts, ("No.", "To", "Draft", "Status"), "No drafts wait. `wechat draft NAME` writes an opener.")
    return Page("Drafts" if all else "Drafts not sent", [rows])


def greeting_page(muse: Services, draft: Draft) -> Page:
    """A greeting's full text, above the brief of its person."""
    brief = brief_page(muse, replace(muse.people.brief(draft.person_id), drafts=[]))
    return Page(f"To {brief.title}", [Paragraph(draft.text, "accent"), *brief.blocks], brief.subtitle)


def greetings_page(drafts: Sequence[Draft]) -> Page:
    """One occasion's greetings, each in full."""
    rows = [
        Row([Span(f"#{draft.id}", "dim"), one_line(draft.contact, 40), draft.text], f"/muse show #{draft.id}")
        for draft in drafts
    ]
    return Page("Greetings", [Rows(rows, ("No.", "To", "Greeting"))], "`wechat sent ID` once you have sent one")
