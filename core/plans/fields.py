"""Checks and queries for the fields that goals, to-dos and reminders share."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from tinydb import Query, where
from tinydb.queries import QueryInstance

from .. import limits
from ..clock import Clock
from ..text.strings import fold
from .records import PRIORITIES


def clean_tags(tags: Iterable[str]) -> tuple[str, ...]:
    """The first spelling of each tag, without its `#`."""
    kept: dict[str, str] = {}
    for tag in filter(None, (limits.check_title(tag, "tag", required=False).removeprefix("#") for tag in tags)):
        kept.setdefault(fold(tag), tag)
    return tuple(kept.values())


def check_details(note: str | None, tags: Iterable[str] | None, priority: str | None) -> dict[str, Any]:
    """Those of the three that are given, as fields to store."""
    values: dict[str, Any] = {}
    if note is not None:
        values["note"] = limits.check_text(note, "note", required=False)
    if tags is not None:
        values["tags"] = clean_tags(tags)
    if priority is not None:
        values["priority"] = limits.check_choice(priority, "priority", PRIORITIES)
    return values


def has_tag(tag: str) -> QueryInstance:
    """A query for the records with this tag in any letter case. An empty tag matches all."""
    return where("tags").map(_fold_tags).any([fold(tag).removeprefix("#")]) if tag else Query().noop()


def read_deadline(deadline: date | str, clock: Clock) -> date | None:
    """The day that a date or a phrase gives. An empty phrase or `none` gives none."""
    if not isinstance(deadline, str):
        return deadline
    if fold(deadline) in ("", "none"):
        return None
    from ..when import parse_deadline

    return parse_deadline(deadline, clock.now(), clock.country)


def _fold_tags(tags: Iterable[str]) -> list[str]:
    return list(map(fold, tags))
