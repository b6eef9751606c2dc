"""The pages of a proposal and of the review queue."""

from collections.abc import Sequence

from ..review.records import Proposal
from ..services import Services
from ..text.wording import dot_join, format_instant
from .page import Fields, Page, Row, Rows, Span, section

_SAID_BY_THE_TITLE = ("birthday", "rhythm")


def proposal_page(muse: Services, proposal: Proposal) -> Page:
    """One proposal, with its text and its reason."""
    facts = [("Proposed", format_instant(proposal.created, muse.clock.now())), ("Mind", proposal.mind)]
    text = str(proposal.arguments.get(proposal.editable, ""))
    blocks = [
        Fields(facts),
        *section("Text", "" if proposal.kind in _SAID_BY_THE_TITLE or text in proposal.title else text),
        *section("Why", proposal.why),
        *section("Feedback", proposal.feedback),
    ]
    return Page(proposal.title, blocks, dot_join(proposal.id, proposal.kind, proposal.status))


def review_page(proposals: Sequence[Proposal]) -> Page:
    """A table of proposals, in which choosing one shows it."""
    rows = [
        Row(
            [Span(p.id, "dim"), p.kind, p.title, Span(p.why if p.status == "pending" else p.status, "dim")],
            f"/muse show {p.id}",
        )
        for p in proposals
    ]
    table = Rows(rows, ("Id", "Kind", "Proposal", "Why"), "Nothing waits for review.")
    return Page("Review", [table], "`accept ID` or `reject ID`" if rows else "")
