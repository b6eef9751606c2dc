"""`muse_list`, the one tool for every listing."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec.structs import asdict, replace

from ... import limits
from ...companion import Companion
from ...overview.weekly import gather_weekly
from ...people.records import Person
from ..access import is_area_open
from ..declaration import Result, Tool
from ..schema import Between, Limit

LIST = Tool(
    "muse_list",
    "List records. `all` adds the closed ones.",
    "plans",
    selector="what",
    aliases={"name": "contact", "person": "contact", "goal": "goal_id", "max": "limit"},
)
Days = Annotated[int, Between(0, limits.DAYS)]

_PEOPLE = ("people",)
_PERSON_FIELDS = ("id", "name", "aliases", "tags", "about", "last_contact", "days_quiet", "next_birthday", "suggestion")


def take_listing(records: Sequence[Any], limit: int) -> Result:
    """The first `limit` records, and a word on any more."""
    return Result(records[:limit], f"The first {limit:,}; raise `limit` for more." if len(records) > limit else "")


@LIST.action("goals", "reads")
def goals(muse: Companion, tag: str = "", all: bool = False, limit: Limit = 25) -> Result:
    return take_listing(muse.goals.list(all=all, tag=tag), limit)


@LIST.action("todos", "reads")
def todos(muse: Companion, goal_id: str = "", tag: str = "", all: bool = False, limit: Limit = 25) -> Result:
    return take_listing(muse.todos.list(all=all, goal=goal_id or None, tag=tag), limit)


@LIST.action("reminders", "reads")
def reminders(muse: Companion, all: bool = False, limit: Limit = 25) -> Result:
    return take_listing(muse.reminders.list(all=all), limit)


@LIST.action("interests", "reads")
def interests(muse: Companion, all: bool = False, limit: Limit = 25) -> Result:
    return take_listing(muse.interests.list(all=all), limit)


@LIST.action("ideas", "reads")
def ideas(muse: Companion, limit: Limit = 25) -> Result:
    return take_listing(muse.ideas.list(), limit)


@LIST.action("week", "reads", "done, stalled, next week")
def week(muse: Companion, limit: Limit = 25) -> Result:
    review = gather_weekly(muse, muse.settings.server.areas)
    lists = {"stalled": review.stalled, "next_week": review.next_week}
    is_cut = any(len(each) > limit for each in (review.finished.items, *lists.values()))
    shown = asdict(review) | {name: each[:limit] for name, each in lists.items()}
    shown["finished"] = replace(review.finished, items=review.finished.items[:limit])
    return Result(shown, f"Each list shows its first {limit:,}; raise `limit` for more." if is_cut else "")


@LIST.action("feed", "reads", areas=["feed"])
def feed(muse: Companion, limit: Limit = 25) -> Result:
    return take_listing(muse.feed.list(limit=limit + 1), limit)


@LIST.action("people", "reads", areas=_PEOPLE)
def people(muse: Companion, tag: str = "", limit: Limit = 25) -> Result:
    return _list_people(muse.people.list(tag=tag, limit=limit + 1, suggestions=False), limit)


@LIST.action("quiet", "reads", "people out of touch", areas=_PEOPLE)
def quiet(muse: Companion, days: Days = 0, limit: Limit = 25) -> Result:
    return _list_people(muse.people.quiet(days or None, limit=limit + 1), limit)


@LIST.action("upcoming", "reads", "birthdays, anniversaries, people's plans", areas=_PEOPLE)
def upcoming(muse: Companion, days: Days = 30, limit: Limit = 25) -> Result:
    return take_listing(muse.people.upcoming(days), limit)


@LIST.action("notes", "reads", areas=_PEOPLE)
def notes(muse: Companion, contact: str = "", limit: Limit = 25) -> Result:
    return take_listing(muse.notes.list(contact, limit=limit + 1), limit)


@LIST.action("drafts", "reads", areas=_PEOPLE)
def drafts(muse: Companion, all: bool = False, limit: Limit = 25) -> Result:
    return take_listing(muse.drafts.list(all=all), limit)


@LIST.action("gifts", "reads", "and loans", areas=_PEOPLE)
def gifts(muse: Companion, contact: str = "", limit: Limit = 25) -> Result:
    return take_listing(muse.gifts.list(contact), limit)


@LIST.action("relations", "reads", areas=_PEOPLE)
def relations(muse: Companion, contact: str = "", limit: Limit = 25) -> Result:
    return take_listing(muse.relations.list(contact), limit)


@LIST.action("review", "reads", "proposals that wait for the user", areas=("plans", "people", "mind"))
def review(muse: Companion, limit: Limit = 25) -> Result:
    return take_listing(list_proposals(muse), limit)


def list_proposals(muse: Companion) -> list[dict[str, str]]:
    """The waiting proposals that an agent may see."""
    waiting = (each for each in muse.mind().proposals.visible() if not each.mind or is_area_open(muse, "mind"))
    return [{"id": each.id, "title": each.title, "why": each.why} for each in waiting]


def _list_people(found: Sequence[Person], limit: int) -> Result:
    return take_listing([{name: getattr(each, name) for name in _PERSON_FIELDS} for each in found], limit)
