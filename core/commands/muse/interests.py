"""Commands and pages for interests and ideas."""

from ...companion import Companion
from ...plans.records import Goal, Idea, Topic
from ...store.lookup import look_up
from ...text.strings import one_line
from ...text.wording import dot_join, long_day, relative_day
from ...views.page import Fields, Page, Paragraph, Row, Rows, Span, section
from ..declaration import LIMIT, Answer, KindSpec, command, option, switch, text
from .goals import new_goal_answer, parse_edit_flags


def expiry_span(muse: Companion, topic: Topic) -> Span:
    """`9d left`, or `expired`."""
    if topic.expires <= muse.clock.utc():
        return Span("expired", "dim")
    days = -muse.clock.days_since(topic.expires)
    return Span(f"{days}d left" if days else "ends today", "dim")


def goal_title(muse: Companion, goal_id: str | None) -> str:
    """The title of the goal that a record points to, if it is still there."""
    goal = muse.store.table(Goal).get(goal_id) if goal_id else None
    return goal.title if goal else ""


def _topic_page(muse: Companion, topic: Topic) -> Page:
    day, today = muse.clock.day(topic.expires), muse.clock.today()
    ends = (
        "Expires" if topic.expires > muse.clock.utc() else "Expired",
        dot_join(long_day(day, today), relative_day(day, today)),
    )
    hint = Paragraph("Mention it again to renew it, or promote it to a goal.", "dim")
    return Page(topic.title, [Fields([ends]), *section("Why", topic.rationale), hint], dot_join(topic.id, "interest"))


def _idea_page(muse: Companion, idea: Idea) -> Page:
    facts = [
        ("Toward", goal_title(muse, idea.goal_id)),
        ("Kept", long_day(muse.clock.day(idea.created), muse.clock.today())),
    ]
    blocks = [Fields(facts), *section("Why", idea.rationale), *section("Sources", "\n".join(idea.sources))]
    return Page(idea.title, blocks, dot_join(idea.id, "not started"))


TOPICS = KindSpec(
    Topic,
    _topic_page,
    editable=("title", "why", "rationale", "days", "expires"),
    edit=lambda muse, topic, changes: muse.interests.update(topic.id, **parse_edit_flags(changes)),
)
IDEAS = KindSpec(
    Idea,
    _idea_page,
    editable=("title", "why", "rationale", "goal", "goal_id", "source", "sources"),
    edit=lambda muse, idea, changes: muse.ideas.update(idea.id, **parse_edit_flags(changes)),
)
WHY = option("why", help="Why it came up")


@command(
    "muse interest",
    text("title"),
    WHY,
    option("days", "N", number=True, help="Days until it expires"),
    preview=True,
    example="muse interest cargo bikes",
)
def keep_interest(muse: Companion, title: str, why: str = "", days: int | None = None) -> Answer:
    """Note a passing interest. It expires unless you mention it again."""
    topic = muse.interests.add(title, why=why, days=days)
    until, title = f"until {long_day(muse.clock.day(topic.expires), muse.clock.today())}", one_line(topic.title)
    verb = "Renewed" if topic.revision > 1 else "Noted"
    return Answer(topic, dot_join(f"{verb} {topic.id}", title, until), preview=dot_join("Interest", until, title))


@command("muse interests", switch("all", help="Expired ones too"), LIMIT)
def list_interests(muse: Companion, all: bool = False, limit: int | None = None) -> Answer:
    """List the live interests."""
    topics = muse.interests.list(all=all, limit=limit)

    def page() -> Page:
        rows = [
            Row([Span(t.id, "dim"), t.title, expiry_span(muse, t), t.rationale], f"/muse show {t.id}") for t in topics
        ]
        return Page("Interests", [Rows(rows, ("Id", "Interest", "Left", "Why"), "None. `interest TITLE` notes one.")])

    return Answer(topics, page=page)


@command(
    "muse idea", text("title"), WHY, option("goal", "ID", completes=("goal",), help="The goal it serves"), preview=True
)
def keep_idea(muse: Companion, title: str, why: str = "", goal: str = "") -> Answer:
    """Keep an idea: a suggestion, never started work."""
    idea = muse.ideas.add(title, why=why, goal=goal)
    return Answer(
        idea, dot_join(f"Kept {idea.id}", one_line(idea.title)), preview=dot_join("Idea", one_line(idea.title))
    )


@command("muse ideas", LIMIT)
def list_ideas(muse: Companion, limit: int | None = None) -> Answer:
    """List the ideas, newest first."""
    ideas = muse.ideas.list(limit=limit)
    rows = [Row([Span(idea.id, "dim"), idea.title, idea.rationale], f"/muse show {idea.id}") for idea in ideas]
    return Answer(
        ideas, page=lambda: Page("Ideas", [Rows(rows, ("Id", "Idea", "Why"), "None. `idea TITLE` keeps one.")])
    )


@command("muse promote", text("id", completes=("idea", "topic")), preview=True)
def promote(muse: Companion, id: str) -> Answer:
    """Turn an idea or an interest into a goal."""
    with muse.store.change("promote"):
        record = look_up([muse.store.table(Idea), muse.store.table(Topic)], id, listing="ideas")
        return new_goal_answer(muse, (muse.ideas if isinstance(record, Idea) else muse.interests).promote(record.id))
