"""The Interests and Ideas services. Interests expire and ideas do not; either can be promoted to a goal."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from tinydb import where
from tinydb.queries import QueryInstance

from .. import limits
from ..errors import MuseError, Remedy
from ..settings import Settings
from ..store import Store
from ..store.lookup import check_revision, find
from ..text.strings import fold
from .goals import Goals
from .records import Goal, Idea, Topic


def _has_title(title: str) -> QueryInstance:
    return where("title").map(fold) == fold(title)


def _check_reason(why: str) -> str:
    return limits.check_text(why, "reason", required=False)


def _text_changes(title: str | None, why: str | None) -> dict[str, Any]:
    values = {} if title is None else {"title": limits.check_title(title)}
    return values if why is None else values | {"rationale": _check_reason(why)}


class Interests:
    """Passing topics."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._days = settings.muse.topic_days
        self._topics = store.table(Topic)

    def add(self, title: str, *, why: str = "", days: int | None = None) -> Topic:
        """Note an interest for `days`, or the setting. A second mention, in any letter case, renews the same record."""
        title, why = limits.check_title(title), _check_reason(why)
        expires = self._expiry_after(self._days if days is None else days)
        with self._store.change("interest"):
            if topic := self._topics.first(_has_title(title)):
                # A mere mention must not cut short an interest that was given longer.
                expires = max(expires, topic.expires) if days is None else expires
                return self._topics.update(topic, expires=expires, rationale=why or topic.rationale)
            return self._topics.add(Topic(title=title, rationale=why, expires=expires))

    def get(self, reference: str | int) -> Topic:
        """One interest."""
        return find(self._topics, reference, listing="interests --all")

    def list(self, *, all: bool = False, limit: int | None = None) -> list[Topic]:
        """Live interests, the longest-lived first; with `all`, the expired ones too."""
        topics = self._topics.all() if all else self._topics.search(where("expires") > self._store.clock.utc())
        return limits.take_first(sorted(topics, key=lambda topic: (topic.expires, topic.number), reverse=True), limit)

    def update(
        self,
        reference: str | int,
        *,
        title: str | None = None,
        why: str | None = None,
        days: int | None = None,
        expires: datetime | str | None = None,
        expected_revision: int | None = None,
    ) -> Topic:
        """Change the fields that are given. `days` is another way to give `expires`, counted from now."""
        with self._store.change("edit"):
            topic = self.get(reference)
            check_revision(topic, expected_revision)
            changes = _text_changes(title, why)
            if days is not None:
                changes["expires"] = self._expiry_after(days)
            if expires is not None:
                from ..when import parse_due

                changes["expires"] = parse_due(expires, self._store.clock.now(), self._store.clock.country)
            same_title = self._topics.search(_has_title(title)) if title else []
            if same_title and topic not in same_title:
                raise MuseError(
                    f"{same_title[0].id} has that title already.",
                    Remedy("forget", arguments=topic.id, lead="Choose another, or"),
                )
            return self._topics.update(topic, **changes)

    def promote(self, reference: str | int) -> Goal:
        """Turn an interest into a goal."""
        with self._store.change("promote"):
            topic = self.get(reference)
            self._topics.remove(topic)
            return Goals(self._store).add_promoted(topic, topic.rationale)

    def _expiry_after(self, days: int) -> datetime:
        return self._store.clock.utc() + timedelta(limits.check_number(days, "days", 1))


class Ideas:
    """Suggestions that nobody has started on."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._ideas = store.table(Idea)
        self._goals = Goals(store)

    def add(self, title: str, *, why: str = "", goal: str | int | None = None, sources: Iterable[str] = ()) -> Idea:
        """Keep an idea, perhaps toward a goal."""
        with self._store.change("idea"):
            return self._ideas.add(Idea(**self._validate(title, why, goal, sources)))

    def get(self, reference: str | int) -> Idea:
        """One idea."""
        return find(self._ideas, reference, listing="ideas")

    def list(self, *, limit: int | None = None) -> list[Idea]:
        """Every idea, newest first."""
        return limits.take_first(list(self._ideas.all())[::-1], limit)

    def update(
        self,
        reference: str | int,
        *,
        title: str | None = None,
        why: str | None = None,
        goal: str | int | None = None,
        sources: Iterable[str] | None = None,
        expected_revision: int | None = None,
    ) -> Idea:
        """Change the fields that are given. An empty `goal` unties it."""
        with self._store.change("edit"):
            idea = self.get(reference)
            check_revision(idea, expected_revision)
            return self._ideas.update(idea, **self._validate(title, why, goal, sources))

    def promote(self, reference: str | int) -> Goal:
        """Turn an idea into a goal. Its reason and sources become the description."""
        with self._store.change("promote"):
            idea = self.get(reference)
            self._ideas.remove(idea)
            return self._goals.add_promoted(idea, "\n".join((idea.rationale, *idea.sources)))

    def _validate(
        self, title: str | None, why: str | None, goal: str | int | None, sources: Iterable[str] | None
    ) -> dict[str, Any]:
        values = _text_changes(title, why)
        if goal is not None:
            values["goal_id"] = self._goals.get(goal).id if goal else None
        if sources is not None:
            values["sources"] = tuple(limits.check_title(source, "source") for source in sources if source.strip())
        return values
