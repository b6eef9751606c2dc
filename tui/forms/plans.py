"""The forms that add a to-do, log on a goal, and refile."""

from typing import Any

from ...core.companion import Companion
from ...core.errors import MuseError
from ...core.kinds.refile import REFILE_KINDS
from ...core.plans.records import Goal, Todo
from ...core.store import Record
from ...core.text.strings import one_line, parse_list
from ...core.text.wording import format_count
from ..intents import Run, RunTogether
from .fields import Field
from .form import FormSpec, FormValues
from .record_fields import todo_fields


def new_todo(muse: Companion) -> FormSpec:
    """Keep a to-do."""

    def command(typed: FormValues) -> Run:
        return Run("muse todo", {**typed, "tags": parse_list(typed["tags"])})

    return FormSpec("Keep a to-do", todo_fields(Todo(text="")), command)


def log_line(muse: Companion, goal: Goal) -> FormSpec:
    """Add a dated line to a goal."""
    field = Field("text", "Today", "", "what happened, or what you decided", long=True)
    return FormSpec(
        f"Log on {one_line(goal.title, 40)}", [field], lambda typed: Run("muse log", {"id": goal.id, **typed})
    )


def refile(muse: Companion, *records: Record) -> FormSpec:
    """Ask which kind the records should be. Those that are of that kind already stay as they are."""
    kinds = [name for name, kind in REFILE_KINDS.items() if any(type(record) is not kind for record in records)]

    def command(typed: FormValues) -> RunTogether:
        kind = typed["kind"]
        if kind == "note" and not typed["about"].strip():
            raise MuseError("A note is about someone. Type the name under “Who”.")
        details: dict[str, Any] = {"note": {"about": typed["about"]}, "reminder": {"due": typed["due"]}}.get(kind, {})
        moved = [record for record in records if type(record) is not REFILE_KINDS[kind]]
        return RunTogether(
            "refile", [Run("muse refile", {"id": each.reference, "kind": kind} | details) for each in moved]
        )

    fields = [
        Field("kind", "Make it", choices={name: "to-do" if name == "todo" else name for name in kinds}),
        Field("about", "Who", "", "for a note: whom it is about"),
        Field("due", "When", "", "for a reminder: tomorrow 3pm"),
    ]
    what = one_line(records[0].label, 40) if len(records) == 1 else format_count(len(records), "record")
    return FormSpec(f"Refile {what}", fields, command, verb="refile")
