"""Finding the record that an agent names, among those of the open areas."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

from ..companion import Companion
from ..errors import MuseError
from ..feed.records import Article
from ..kinds.operations import table_for
from ..people.records import Draft, Note, Person
from ..people.tie_records import Gift, PersonRelation, YearlyDate
from ..plans.records import Goal, Idea, LogEntry, Reminder, Todo, Topic
from ..store import Record
from ..store.lookup import look_up
from ..text.strings import fold
from .access import is_area_open, require_area
from .declaration import Area

TITLED_KINDS: Mapping[str, type[Record]] = {
    "goal": Goal,
    "topic": Topic,
    "idea": Idea,
    "feed": Article,
    "reminder": Reminder,
    "todo": Todo,
}
"""The kinds that a piece of a title can name."""
KINDS: Mapping[str, type[Record]] = {
    **TITLED_KINDS,
    "log": LogEntry,
    "person": Person,
    "note": Note,
    "draft": Draft,
    "gift": Gift,
    "tie": PersonRelation,
    "date": YearlyDate,
}
_EDITORS = {
    "goal": "muse_manage `goal_update`",
    "todo": "muse_todo `update`",
    "reminder": "muse_manage `notification_update` or `notification_resolve`",
    "idea": "muse_manage `refile`, which can make it a goal, or `forget`",
    "topic": "muse_manage `refile`, which can make it a goal, or `forget`",
}


def check_kind(reference: str, kind: str) -> str:
    """Return `reference`, or refuse the id of another kind of plan with the call that takes it."""
    prefix, _, number = fold(reference).rpartition("-")
    if number.isdecimal() and prefix != kind and prefix in _EDITORS:
        raise MuseError(f"{prefix}-{number[:18]} is not a {kind}. Change it with {_EDITORS[prefix]}.")
    return reference


def find_open_record(muse: Companion, reference: str, kind: str | None = None) -> Record:
    """The one record that `reference` names. A bare number must fit only one, notes and drafts counted."""
    wanted = fold(reference)
    prefix, _, number = wanted.removeprefix("#").rpartition("-")
    kinds: Iterable[type[Record]] = TITLED_KINDS.values()
    if number.isdecimal() and prefix == "memory":
        raise MuseError("That is a memory. Change or delete it with mind_edit.")
    if number.isdecimal() and prefix in KINDS and kind in (None, prefix):
        kinds, reference = [KINDS[prefix]], f"#{number}"
    elif kind:
        kinds = [KINDS[kind]]
    elif number.isdecimal() and not prefix:
        kinds = [Note, Draft] if wanted.startswith("#") else [*kinds, Note, Draft]
    require_area(muse, *map(area_of, kinds))
    return look_up([table_for(muse, each) for each in kinds if is_area_open(muse, area_of(each))], reference)


def area_of(kind: type[Record]) -> Area:
    """The area that must be open for an agent to reach `kind`."""
    return cast(Area, kind.stored_as.area)


def slice_article(muse: Companion, article: Article, offset: int = 0) -> dict[str, Any]:
    """`article` with at most `feed_chars` of its body, from `offset` on."""
    total, end = len(article.content), offset + muse.settings.muse.feed_chars
    part = {"content": article.content[offset:end], "offset": offset, "total_chars": total}
    return muse.to_json(article) | part | {"next_offset": end if end < total else None}
