"""Commands for interests and ideas."""

from ...companion import Companion
from ...plans.records import Idea, Topic
from ...store.lookup import look_up
from ...text.strings import one_line
from ...text.wording import dot_join, long_day
from ...views.interests import idea_rows, interest_rows
from ...views.page import Page
from ..declaration import LIMIT, Answer, command, option, switch, text
from .goals import new_goal_answer

WHY = option("why", help="Why it came up")


@command(
    "muse interest",
    text("title"),
    WHY,
    option("days", "N", number=True, help="Days until it expires"),
    preview=True,
    remote=True,
    example="muse interest cargo bikes",
)
def keep_interest(muse: Companion, title: str, why: str = "", days: int | None = None) -> Answer:
    """Note a passing interest. It expires unless you mention it again."""
    topic = muse.interests.add(title, why=why, days=days)
    until, title = f"until {long_day(muse.clock.day(topic.expires), muse.clock.today())}", one_line(topic.title)
    verb = "Renewed" if topic.revision > 1 else "Noted"
    return Answer(topic, dot_join(f"{verb} {topic.id}", title, until), preview=dot_join("Interest", until, title))


@command("muse interests", switch("all", help="Expired ones too"), LIMIT, remote=True)
def list_interests(muse: Companion, all: bool = False, limit: int | None = None) -> Answer:
    """List the live interests."""
    topics = muse.interests.list(all=all, limit=limit)
    return Answer(topics, page=lambda: Page("Interests", [interest_rows(muse, topics)]))


@command(
    "muse idea",
    text("title"),
    WHY,
    option("goal", "ID", completes=("goal",), help="The goal it serves"),
    preview=True,
    remote=True,
)
def keep_idea(muse: Companion, title: str, why: str = "", goal: str = "") -> Answer:
    """Keep an idea: a suggestion, never started work."""
    idea = muse.ideas.add(title, why=why, goal=goal)
    return Answer(
        idea, dot_join(f"Kept {idea.id}", one_line(idea.title)), preview=dot_join("Idea", one_line(idea.title))
    )


@command("muse ideas", LIMIT, remote=True)
def list_ideas(muse: Companion, limit: int | None = None) -> Answer:
    """List the ideas, newest first."""
    ideas = muse.ideas.list(limit=limit)
    return Answer(ideas, page=lambda: Page("Ideas", [idea_rows(ideas)]))


@command("muse promote", text("id", completes=("idea", "topic")), preview=True, remote=True)
def promote(muse: Companion, id: str) -> Answer:
    """Turn an idea or an interest into a goal."""
    with muse.store.change("promote"):
        record = look_up([muse.store.table(Idea), muse.store.table(Topic)], id, listing="ideas")
        return new_goal_answer(muse, (muse.ideas if isinstance(record, Idea) else muse.interests).promote(record.id))
