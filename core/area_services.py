"""The base of `Companion` that builds the services of plans, the Feed and people."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import TYPE_CHECKING

from .settings import Settings
from .store import Store

if TYPE_CHECKING:
    from .feed.service import Feed
    from .people.drafts import Drafts
    from .people.gifts import Gifts
    from .people.notes import Notes
    from .people.relations import Relations
    from .people.service import People
    from .people.summaries import Brief
    from .people.tags import Tags
    from .people.yearly_dates import YearlyDates
    from .plans.goals import Goals
    from .plans.interests import Ideas, Interests
    from .plans.reminders import Reminders
    from .plans.todos import Todos
    from .subscriptions.service import Subscriptions


class AreaServices(ABC):
    """The services that need only their own area. Each is imported when first used."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.settings = settings

    @cached_property
    def goals(self) -> "Goals":
        """Things to finish."""
        from .plans.goals import Goals

        return Goals(self.store)

    @cached_property
    def todos(self) -> "Todos":
        """Things to tick off, loose or as the steps of a goal."""
        from .plans.todos import Todos

        return Todos(self.store)

    @cached_property
    def interests(self) -> "Interests":
        """Passing topics."""
        from .plans.interests import Interests

        return Interests(self.store, self.settings)

    @cached_property
    def ideas(self) -> "Ideas":
        """Suggestions."""
        from .plans.interests import Ideas

        return Ideas(self.store)

    @cached_property
    def reminders(self) -> "Reminders":
        """Things to be said once."""
        from .plans.reminders import Reminders

        return Reminders(self.store)

    @cached_property
    def feed(self) -> "Feed":
        """Articles."""
        from .feed.service import Feed

        return Feed(self.store, self.settings)

    @cached_property
    def subscriptions(self) -> "Subscriptions":
        """The feeds that fill the Feed."""
        from .subscriptions.service import Subscriptions

        return Subscriptions(self.store, self.settings)

    @cached_property
    def people(self) -> "People":
        """The people to keep up with."""
        from .people.service import People

        return People(self.store, self.settings, self._complete_brief)

    @cached_property
    def notes(self) -> "Notes":
        """What is noted about people."""
        from .people.notes import Notes

        return Notes(self.people)

    @cached_property
    def drafts(self) -> "Drafts":
        """Messages that Muse never sends."""
        from .people.drafts import Drafts

        return Drafts(self.people)

    @cached_property
    def relations(self) -> "Relations":
        """Who is whose daughter, partner or manager."""
        from .people.relations import Relations

        return Relations(self.people)

    @cached_property
    def dates(self) -> "YearlyDates":
        """People's anniversaries and other yearly dates."""
        from .people.yearly_dates import YearlyDates

        return YearlyDates(self.people)

    @cached_property
    def gifts(self) -> "Gifts":
        """Gifts, ideas for them, and loans."""
        from .people.gifts import Gifts

        return Gifts(self.people)

    @cached_property
    def tags(self) -> "Tags":
        """People's tags and their rhythms."""
        from .people.tags import Tags

        return Tags(self.people)

    @abstractmethod
    def _complete_brief(self, brief: "Brief") -> "Brief":
        """`brief` with what the other areas hold about its person."""
