"""Interests, which expire, and ideas, which wait. Either can become a goal."""

from collections.abc import Iterable
from datetime import timedelta

from .. import limits
from ..settings import Settings
from ..store import Store
from ..store.lookup import find
from ..text import fold
from .goals import Goals
from .records import Goal, Idea, Topic


def _titles(topic: Topic) -> tuple[str]:
    return (fold(topic.title),)


class Interests:
    """Passing topics."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._days = settings.muse.topic_days
        self._topics = store.table(Topic)

    def add(self, title: str, *, why: str = "", days: int | None = None) -> Topic:
        """Note an interest for `days`. A second mention, in any letter case, renews the same record."""
        title, why = limits.title(title), limits.text(why, "reason", required=False)
        expires = self._store.clock.utc() + timedelta(
            days=limits.number(self._days if days is None else days, "days", 1)
        )
        with self._store.change("interest"):
            for topic in self._topics.under(_titles, fold(title)):
                return self._topics.update(topic, expires=expires, rationale=why or topic.rationale)
            return self._topics.add(Topic(title=title, rationale=why, expires=expires))

    def get(self, reference: str | int) -> Topic:
        """One interest."""
        return find(self._topics, reference, listing="interests --all")

    def list(self, *, expired: bool = False) -> list[Topic]:
        """Live interests, the longest-lived first; with `expired`, all."""
        now = self._store.clock.utc()
        topics = (topic for topic in self._topics.all() if expired or topic.expires > now)
        return sorted(topics, key=lambda topic: (topic.expires, topic.number), reverse=True)

    def update(
        self, reference: str | int, *, title: str | None = None, why: str | None = None, days: int | None = None
    ) -> Topic:
        """Change the fields that are given. `days` counts from now."""
        with self._store.change("edit"):
            topic, now = self.get(reference), self._store.clock.utc()
            return self._topics.update(
                topic,
                title=topic.title if title is None else limits.title(title),
                rationale=topic.rationale if why is None else limits.text(why, "reason", required=False),
                expires=topic.expires if days is None else now + timedelta(days=limits.number(days, "days", 1)),
            )

    def promote(self, reference: str | int) -> Goal:
        """Turn an interest into a goal."""
        with self._store.change("promote"):
            topic = self.get(reference)
            self._topics.remove(topic)
            return Goals(self._store).add(topic.title, description=topic.rationale)


class Ideas:
    """Suggestions that nobody has started on."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._ideas = store.table(Idea)
        self._goals = Goals(store)

    def add(self, title: str, *, why: str = "", goal: str | int | None = None, sources: Iterable[str] = ()) -> Idea:
        """Keep an idea, perhaps toward a goal."""
        with self._store.change("idea"):
            return self._ideas.add(
                Idea(
                    title=limits.title(title),
                    rationale=limits.text(why, "reason", required=False),
                    goal_id=self._goals.get(goal).id if goal else None,
                    sources=tuple(limits.title(source, "source") for source in sources),
                )
            )

    def get(self, reference: str | int) -> Idea:
        """One idea."""
        return find(self._ideas, reference, listing="ideas")

    def list(self) -> list[Idea]:
        """Every idea, newest first."""
        return list(self._ideas.all())[::-1]

    def update(
        self, reference: str | int, *, title: str | None = None, why: str | None = None, goal: str | None = None
    ) -> Idea:
        """Change the fields that are given. An empty `goal` unties it."""
        with self._store.change("edit"):
            idea = self.get(reference)
            return self._ideas.update(
                idea,
                title=idea.title if title is None else limits.title(title),
                rationale=idea.rationale if why is None else limits.text(why, "reason", required=False),
                goal_id=idea.goal_id if goal is None else self._goals.get(goal).id if goal else None,
            )

    def promote(self, reference: str | int) -> Goal:
        """Turn an idea into a goal. Its reason and sources become the description."""
        with self._store.change("promote"):
            idea = self.get(reference)
            self._ideas.remove(idea)
            return self._goals.add(idea.title, description="\n".join((idea.rationale, *idea.sources)))
