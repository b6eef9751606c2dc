"""The actions of `muse_manage`."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Annotated, Any, Literal

from ... import limits
from ...companion import Companion
from ...errors import MuseError
from ...feed.records import Article
from ...kinds.refile import refile
from ...plans.records import GOAL_STATUSES, RESOLUTIONS
from ...plans.rescheduling import parse_new_time
from ...store import Record
from ..access import is_area_open, require_area
from ..declaration import Area, Result, Tool
from ..lookup import TITLED_KINDS, area_of, check_kind, find_open_record, slice_article
from ..schema import Between, Limit, OneOf
from .listings import take_listing
from .overview import Offset, read_article
from .todos import Priority, describe_doubt, describe_dropped_time, describe_duplicate

MANAGE = Tool(
    "muse_manage",
    "The user's goals, interests, ideas, Feed and reminders. Put the action's arguments in `data`. "
    "Dates and times are ISO 8601 or plain English or Chinese, such as “next Friday 3pm”. "
    "Give `expected_revision` to be refused if the record changed since you read it.",
    "plans",
    envelope="data",
    aliases={
        "why": "rationale",
        "rationale": "why",
        "days": "expires_days",
        "source": "sources",
        "body": "content",
        "title": "text",
        "when": "due",
        "until": "due",
        "due": "deadline",
        "resolution": "action",
        "revision": "expected_revision",
        "brief": "feed_brief",
        "goal_id": "id",
    },
)

Section = Literal["goals", "topics", "ideas", "feed", "reminders", "preferences", "status"]

_BODY_FIELDS = ("content", "offset", "total_chars", "next_offset")
_PLANS_OR_FEED: tuple[Area, ...] = ("plans", "feed")
_KIND_WORDS = {f"{kind}s": kind for kind in TITLED_KINDS} | {
    "article": "feed",
    "interest": "topic",
    "notification": "reminder",
}
AnyKind = Annotated[str, OneOf(tuple(TITLED_KINDS), also=_KIND_WORDS)]


@MANAGE.action("context", "reads", "read before you write; with no section, lists them", areas=_PLANS_OR_FEED)
def context(muse: Companion, section: Section | None = None, limit: Limit = 25, all: bool = False) -> Result:
    if section is None:
        plans = ("goals", "topics", "ideas", "reminders") if is_area_open(muse, "plans") else ()
        listed = [{"section": name, "count": len(_list_section(muse, name, all))} for name in plans]
        if is_area_open(muse, "feed"):
            listed += [{"section": "feed", "count": len(muse.feed.list())}, {"section": "preferences"}]
        return Result([*listed, {"section": "status"}], "Call `context` again with one of these sections.")
    if section == "status":
        return status(muse)
    require_area(muse, "feed" if section in ("feed", "preferences") else "plans")
    if section == "preferences":
        return preferences(muse)
    records = _list_section(muse, section, all)
    return take_listing(records, limit)


@MANAGE.action("status", "reads", "counts, and the user's date and time", areas=_PLANS_OR_FEED)
def status(muse: Companion) -> Result:
    counts: dict[str, Any] = {"now": muse.clock.now(), "areas": muse.settings.server.areas}
    if is_area_open(muse, "plans"):
        counts |= {name: len(_list_section(muse, name, False)) for name in ("goals", "topics", "ideas")}
        reminders, now = muse.reminders.list(), muse.clock.utc()
        counts |= {"reminders": len(reminders), "reminders_due": sum(each.due <= now for each in reminders)}
    if is_area_open(muse, "feed"):
        counts |= {"feed": len(muse.feed.list()), "unread": len(muse.feed.list(unread=True))}
    return Result(counts)


@MANAGE.action("goal_create", hint="an outcome the user has committed to")
def goal_create(
    muse: Companion,
    title: str,
    description: str = "",
    criteria: Annotated[str, "how to tell that it is done"] = "",
    deadline: str = "",
    tags: Sequence[str] = (),
    priority: Priority = "normal",
    steps: Sequence[str] = (),
) -> Result:
    limits.check_number(len(steps), "the number of steps", 0, limits.BATCH_CALLS)
    with muse.store.change("keep"):
        goal = muse.goals.add(
            title, description=description, criteria=criteria, deadline=deadline, tags=tags, priority=priority
        )
        added = [muse.todos.add(step, goal=goal.id) for step in steps]
    say = f"Kept {goal.id}.{describe_doubt(goal)}{describe_dropped_time(deadline)}"
    say += describe_duplicate(goal, muse.goals.list())
    return Result(muse.to_json(muse.goals.get(goal.id)) | {"steps": added} if added else goal, say)


@MANAGE.action("goal_update", hint="also closes or reopens it")
def goal_update(
    muse: Companion,
    id: str,
    status: Annotated[str, OneOf(GOAL_STATUSES, also={"completed": "done", "canceled": "cancelled"})] | None = None,
    note: str | None = None,
    progress: Annotated[int, Between(0, 100), "0 to 100"] | Literal["auto"] | None = None,
    deadline: str | None = None,
    description: str | None = None,
    criteria: str | None = None,
    title: str | None = None,
    tags: Sequence[str] | None = None,
    priority: Priority | None = None,
    expected_revision: int | None = None,
    log: Annotated[str, "a dated line of progress"] = "",
) -> Result:
    with muse.store.change("log") if log else nullcontext():
        goal = muse.goals.update(
            check_kind(id, "goal"),
            status=status,
            note=note,
            progress=progress,
            deadline=deadline,
            description=description,
            criteria=criteria,
            title=title,
            tags=tags,
            priority=priority,
            expected_revision=expected_revision,
        )
        if log:
            goal = muse.goals.get(muse.goals.log(goal.id, log).goal_id)
    say = f"{goal.id} is {goal.status}, at revision {goal.revision}.{describe_dropped_time(deadline)}"
    return Result(goal, say)


@MANAGE.action("interest_record", hint="a passing topic; it expires")
def interest_record(muse: Companion, title: str, rationale: str = "", expires_days: int | None = None) -> Result:
    topic = muse.interests.add(title, why=rationale, days=expires_days)
    return Result(topic, f"{'Renewed' if topic.revision > 1 else 'Noted'} {topic.id}.")


@MANAGE.action("idea_add", hint="your suggestion, never started work")
def idea_add(
    muse: Companion, title: str, rationale: str = "", goal_id: str = "", sources: Sequence[str] = ()
) -> Result:
    idea = muse.ideas.add(title, why=rationale, goal=goal_id, sources=sources)
    return Result(idea, f"Kept {idea.id}.")


@MANAGE.action("feed_add", hint="Markdown; a key or title comes in only once", areas=["feed"])
def feed_add(
    muse: Companion,
    title: str,
    content: str,
    key: str = "",
    sources: Sequence[str] = (),
    why: Annotated[str, "why it matters to this user"] = "",
    goal_id: str = "",
    topic_id: str = "",
    position: Annotated[int, "how far the user has read"] = 0,
) -> Result:
    if goal_id or topic_id:
        require_area(muse, "plans")
    goal, topic = goal_id and muse.goals.get(goal_id).id, topic_id and muse.interests.get(topic_id).id
    article = muse.feed.add(
        title,
        content,
        key=key,
        sources=sources,
        why=why,
        goal_id=goal or None,
        topic_id=topic or None,
        position=position,
    )
    return Result(slice_article(muse, article), f"Added {article.id}.", _BODY_FIELDS)


@MANAGE.action("feed_list", "reads", "newest first, without bodies", areas=["feed"])
def feed_list(muse: Companion, query: str = "", limit: Limit = 10) -> Result:
    return take_listing(muse.feed.list(query, limit=limit + 1), limit)


@MANAGE.action("feed_update", "destroys", "`delete` dismisses it for good", areas=["feed"])
def feed_update(
    muse: Companion,
    id: str,
    title: str | None = None,
    content: str | None = None,
    sources: Sequence[str] | None = None,
    why: str | None = None,
    feedback: Annotated[str, "more or less steers the Feed"] | None = None,
    position: int | None = None,
    delete: bool = False,
    expected_revision: int | None = None,
) -> Result:
    with muse.store.change("dismiss" if delete else "edit"):
        article = muse.feed.update(
            id,
            title=title,
            content=content,
            sources=sources,
            why=why,
            feedback=feedback,
            position=position,
            expected_revision=expected_revision,
        )
        if delete:
            (dismissed,) = muse.to_json([muse.feed.dismiss(article.id)])
            return Result({**dismissed, "deleted": True}, f"Dismissed {article.id}. Its key will not return.")
    return Result(slice_article(muse, article), f"{article.id} is at revision {article.revision}.", _BODY_FIELDS)


@MANAGE.action("content_read", "reads", "one record; `offset` reads on in a long body", areas=_PLANS_OR_FEED)
def content_read(muse: Companion, id: str, kind: AnyKind | None = None, offset: Offset = 0) -> Result:
    record = _find_record(muse, id, kind)
    return read_article(muse, record, offset) if isinstance(record, Article) else Result(record)


@MANAGE.action("notification_add", hint="a reminder; `every` is like 'every Monday'")
def notification_add(muse: Companion, text: str, due: str = "", goal_id: str = "", every: str = "") -> Result:
    reminder = muse.reminders.add(text, due=due or None, every=every or None, goal=goal_id)
    when = "now" if reminder.due <= muse.clock.utc() else f"at {muse.to_json(reminder.due)}"
    at_once = [each for each in muse.reminders.list() if (each.due, each.every) == (reminder.due, reminder.every)]
    say = f"Kept {reminder.id}, due {when}.{describe_doubt(reminder)}{describe_duplicate(reminder, at_once)}"
    return Result(reminder, say)


@MANAGE.action("notification_update")
def notification_update(
    muse: Companion,
    id: str,
    text: str | None = None,
    due: str = "",
    every: str | None = None,
    goal_id: str | None = None,
    expected_revision: int | None = None,
) -> Result:
    check_kind(id, "reminder")
    before = muse.reminders.get(id)
    moved = parse_new_time(before, due, muse.clock) if due and not (every or before.every) else due
    reminder = muse.reminders.update(
        id, text=text, due=moved or None, every=every, goal=goal_id, expected_revision=expected_revision
    )
    return Result(reminder, f"{reminder.id} is due at {muse.to_json(reminder.due)}.{describe_doubt(reminder)}")


@MANAGE.action("notification_resolve", hint="`snoozed` waits until `due`, or a day; only `stop` ends a repeat")
def notification_resolve(
    muse: Companion,
    id: str,
    action: Annotated[str, OneOf(RESOLUTIONS, also={"snooze": "snoozed", "dismiss": "dismissed"})] = "done",
    due: str = "",
    expected_revision: int | None = None,
) -> Result:
    check_kind(id, "reminder")
    if action == "snoozed":
        reminder = muse.reminders.snooze(id, due or None, expected_revision=expected_revision)
    else:
        reminder = muse.reminders.resolve(id, action, expected_revision=expected_revision)
    state = "resolved" if reminder.status == "resolved" else f"next due at {muse.to_json(reminder.due)}"
    return Result(reminder, f"{reminder.id} is {state}.")


@MANAGE.action("refile", hint="changes its kind")
def refile_record(
    muse: Companion, id: str, to: Literal["todo", "goal", "reminder", "idea", "interest"], due: str = ""
) -> Result:
    with muse.store.change("refile"):
        old = _find_record(muse, id, None)
        new = refile(muse, old, to, due=due)
    return Result(new, f"{old.id} is now {new.id}.")


@MANAGE.action("preferences", hint="reads or sets what the Feed should be about", areas=["feed"])
def preferences(muse: Companion, feed_brief: str | None = None) -> Result:
    return Result({"feed_brief": muse.feed.brief() if feed_brief is None else muse.feed.set_brief(feed_brief)})


@MANAGE.action("forget", "destroys", "also a to-do; the user can undo it", areas=_PLANS_OR_FEED)
def forget(muse: Companion, id: str, kind: AnyKind | None = None) -> Result:
    with muse.store.change("forget"):
        record = muse.forget(_find_record(muse, id, kind))
    # As a listing shows it: without an article's body.
    return Result(muse.to_json([record])[0], f"Forgot {record.id}.")


def _list_section(muse: Companion, name: str, everything: bool) -> Sequence[Record]:
    match name:
        case "goals":
            return muse.goals.list(all=everything)
        case "topics":
            return muse.interests.list(all=everything)
        case "ideas":
            return muse.ideas.list()
        case "reminders":
            return muse.reminders.list(all=everything)
        case _:
            return muse.feed.list()


def _find_record(muse: Companion, reference: str, kind: str | None) -> Record:
    """One of this tool's own kinds: never a person, a note or anything of a mind."""
    record = find_open_record(muse, reference, kind)
    if area_of(type(record)) == "people":
        raise MuseError(
            f"{record.reference} is a {record.stored_as.noun}: `muse_read` reads it, and wechat_edit changes it."
        )
    return record
