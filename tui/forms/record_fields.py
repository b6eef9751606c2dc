"""The fields that a record's add form and its edit form share, and reading what was typed in them."""

from typing import Any

from ...core.errors import MuseError
from ...core.people.records import NOTE_KINDS
from ...core.people.tie_records import GIFT_KINDS, Gift
from ...core.plans.records import PRIORITIES, Goal, Todo
from .fields import Field
from .form import FormValues

_WHEN = "friday, in 2 weeks, month-end"
COMMAS_HINT = "with commas between"


def drop_empty(typed: FormValues, *always: str) -> dict[str, Any]:
    """The fields that were filled in, and those named in `always`."""
    return {name: value for name, value in typed.items() if value.strip() or name in always}


def require_name(typed: FormValues) -> str:
    """The field `name`, which must not be empty."""
    if not typed["name"].strip():
        raise MuseError("The name is empty. Type who it is.")
    return typed["name"]


def goal_fields(goal: Goal) -> list[Field]:
    """A goal's fields, filled in from `goal`."""
    return [
        Field("title", "Goal", goal.title, "Pick a bicycle by month-end"),
        Field("deadline", "Deadline", goal.deadline.isoformat() if goal.deadline else goal.deadline_text, _WHEN),
        Field("criteria", "Done when", goal.criteria, "how you will know"),
        Field("description", "About", goal.description, long=True),
        Field("tags", "Tags", ", ".join(goal.tags), COMMAS_HINT),
        Field("priority", "Priority", goal.priority, choices={each: each for each in PRIORITIES}),
    ]


def todo_fields(todo: Todo) -> list[Field]:
    """A to-do's fields, filled in from `todo`."""
    return [
        Field("text", "To-do", todo.text, "buy milk"),
        Field("deadline", "By", todo.deadline.isoformat() if todo.deadline else "", _WHEN),
        goal_link_field(todo.goal_id, "Step of"),
        Field("note", "Note", todo.note, long=True),
        Field("tags", "Tags", ", ".join(todo.tags), COMMAS_HINT),
        Field("priority", "Priority", todo.priority, choices={each: each for each in PRIORITIES}),
    ]


def goal_link_field(goal_id: str | None, label: str = "Toward") -> Field:
    """The field that links a record to a goal."""
    return Field("goal", label, goal_id or "", "a goal's id, or words of its title")


def reminder_fields(text: str = "", due: str = "", every: str = "", goal_id: str | None = None) -> list[Field]:
    """A reminder's fields."""
    return [
        Field("text", "Remind me", text, "call the bank tomorrow 3pm"),
        Field("due", "When", due, "read from the words above if empty"),
        Field("every", "Repeat", every, "every Monday, monthly"),
        goal_link_field(goal_id),
    ]


def note_fields(text: str = "", kind: str = "", at: str = "", others: str | None = "") -> list[Field]:
    """A note's fields. A new note may leave its kind to be inferred. With None for `others`, it cannot be shared."""
    kinds: dict[str, str] = {each: each for each in NOTE_KINDS}
    return [
        Field("text", "Note", text, "what they said, plan or like", long=True),
        *([] if others is None else [Field("with", "With", others, "others who share it, with commas between")]),
        Field("kind", "Kind", kind, choices=kinds if kind else {"": "auto"} | kinds),
        Field("at", "When", at, "now; or yesterday, -3d, 2 Nov"),
    ]


def gift_fields(gift: Gift, at: str = "") -> list[Field]:
    """A gift's fields, filled in from `gift`."""
    return [
        Field("text", "What", gift.text, "a teapot, for the wedding"),
        Field("kind", "Kind", gift.kind, choices={each: each for each in GIFT_KINDS}),
        Field("amount", "Amount", gift.money, "800, $19.50"),
        Field("at", "When", at, "now; or yesterday, 2 Nov"),
    ]


def date_fields(what: str = "", on: str = "", *, lunar: bool = False) -> list[Field]:
    """A yearly date's fields."""
    return [
        Field("what", "What", what, "wedding anniversary"),
        Field("on", "On", on, "2015-06-20, 20 June"),
        Field("lunar", "Calendar", "yes" if lunar else "no", choices={"no": "solar", "yes": "lunar"}),
    ]
