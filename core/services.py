"""The `Services` protocol: what code that spans several areas may use of a `Companion`, without importing it."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from .clock import Clock
from .settings import Settings
from .store import Store

if TYPE_CHECKING:
    from .feed.service import Feed
    from .mind.recall.service import MemorySearch
    from .mind.service import Mind
    from .people.drafts import Drafts
    from .people.gifts import Gifts
    from .people.notes import Notes
    from .people.relations import Relations
    from .people.service import People
    from .people.tags import Tags
    from .people.yearly_dates import YearlyDates
    from .plans.goals import Goals
    from .plans.interests import Ideas, Interests
    from .plans.reminders import Reminders
    from .plans.todos import Todos
    from .review.service import Review
    from .search.service import Search
    from .subscriptions.service import Subscriptions


class Services(Protocol):
    """One home and the service of each area. `Companion` implements it, and documents each member."""

    store: Store
    home: Path
    clock: Clock
    config_path: Path
    settings: Settings

    @cached_property
    def goals(self) -> "Goals": ...

    @cached_property
    def todos(self) -> "Todos": ...

    @cached_property
    def interests(self) -> "Interests": ...

    @cached_property
    def ideas(self) -> "Ideas": ...

    @cached_property
    def reminders(self) -> "Reminders": ...

    @cached_property
    def feed(self) -> "Feed": ...

    @cached_property
    def subscriptions(self) -> "Subscriptions": ...

    @cached_property
    def people(self) -> "People": ...

    @cached_property
    def notes(self) -> "Notes": ...

    @cached_property
    def drafts(self) -> "Drafts": ...

    @cached_property
    def relations(self) -> "Relations": ...

    @cached_property
    def dates(self) -> "YearlyDates": ...

    @cached_property
    def gifts(self) -> "Gifts": ...

    @cached_property
    def tags(self) -> "Tags": ...

    @cached_property
    def review(self) -> "Review": ...

    @cached_property
    def search(self) -> "Search": ...

    @cached_property
    def memory_search(self) -> "MemorySearch": ...

    @property
    def mind_names(self) -> Sequence[str]: ...

    @property
    def mind_name(self) -> str: ...

    def mind(self, name: str | None = None) -> "Mind": ...

    def acting_as(self, actor: str, *, mind: str | None = None) -> AbstractContextManager[None]: ...

    def configure(self, key: str, value: str) -> None: ...

    def to_json(self, value: object) -> Any: ...
