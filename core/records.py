"""The types that the Python API returns, in one place for annotations. Importing them loads every area."""

from .feed.records import Article, Subscription
from .overview.agenda import AgendaItem
from .overview.today import Today
from .people.records import Draft, Note, Person
from .people.summaries import Brief, Report, Upcoming
from .people.tags import PeopleTag
from .people.tie_records import Gift, PersonRelation, YearlyDate
from .plans.records import Goal, Idea, LogEntry, Reminder, Todo, Topic, Turn
from .review.records import Proposal
from .search.hits import Hit
from .store import Record
from .store.history import Change

__all__ = [
    "AgendaItem",
    "Article",
    "Brief",
    "Change",
    "Draft",
    "Gift",
    "Goal",
    "Hit",
    "Idea",
    "LogEntry",
    "Note",
    "PeopleTag",
    "Person",
    "PersonRelation",
    "Proposal",
    "Record",
    "Reminder",
    "Report",
    "Subscription",
    "Today",
    "Todo",
    "Topic",
    "Turn",
    "Upcoming",
    "YearlyDate",
]
