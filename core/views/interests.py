"""The pages and rows of interests and ideas."""

from collections.abc import Sequence

from ..plans.records import Goal, Idea, Topic
from ..services import Services
from ..text.wording import dot_join, long_day, relative_day
from .linked_titles import linked_title
from .page import Fields, Page, Paragraph, Row, Rows, Span, section


def expiry_span(muse: Services, topic: Topic) -> Span:
    """`9d left`, or `expired`."""
    if topic.expires <= muse.clock.utc():
        return Span("expired", "dim")
    days = -muse.clock.days_since(topic.expires)
    return Span(f"{days}d left" if days else "ends today", "dim")


def interest_page(muse: Services, topic: Topic) -> Page:
    """One interest, and when it expires."""
    day, today = muse.clock.day(topic.expires), muse.clock.today()
    ends = (
        "Expires" if topic.expires > muse.clock.utc() else "Expired",
        dot_join(long_day(day, today), relative_day(day, today)),
    )
    hint = Paragraph("Mention it again to renew it, or promote it to a goal.", "dim")
    return Page(topic.title, [Fields([ends]), *section("Why", topic.rationale), hint], dot_join(topic.id, "interest"))


def idea_page(muse: Services, idea: Idea) -> Page:
    """One idea with all its fields."""
    facts = [
        ("Toward", linked_title(muse, Goal, idea.goal_id)),
        ("Kept", long_day(muse.clock.day(idea.created), muse.clock.today())),
    ]
    blocks = [Fields(facts), *section("Why", idea.rationale), *section("Sources", "\n".join(idea.sources))]
    return Page(idea.title, blocks, dot_join(idea.id, "not started"))


def interest_rows(muse: Services, topics: Sequence[Topic]) -> Rows:
    """A table of interests, in which choosing one shows it."""
    rows = [Row([Span(t.id, "dim"), t.title, expiry_span(muse, t), t.rationale], f"/muse show {t.id}") for t in topics]
    return Rows(rows, ("Id", "Interest", "Left", "Why"), "None. `interest TITLE` notes one.")


def idea_rows(ideas: Sequence[Idea]) -> Rows:
    """A table of ideas, in which choosing one shows it."""
    rows = [Row([Span(idea.id, "dim"), idea.title, idea.rationale], f"/muse show {idea.id}") for idea in ideas]
    return Rows(rows, ("Id", "Idea", "Why"), "None. `idea TITLE` keeps one.")
