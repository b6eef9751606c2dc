"""The pages about the home itself: its counts, health, backups and history."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from ..services import Services
from ..text.wording import format_instant
from .page import Fields, Page, Row, Rows, Span

if TYPE_CHECKING:
    from ..overview.doctor import Check
    from ..store.backups import Backup
    from ..store.history import Change

_STATUS_LINES = {
    "Goals": "{goals_active:,} active of {goals:,}",
    "Interests": "{topics:,}",
    "Ideas": "{ideas:,}",
    "Feed": "{unread:,} unread of {articles:,}",
    "Reminders": "{reminders_due:,} due of {reminders:,}",
    "People": "{people:,}",
    "Notes": "{notes:,}",
    "Open drafts": "{drafts:,}",
    "To review": "{to_review:,}",
    "Backups": "{backups:,}",
}


def status_page(muse: Services, counts: Mapping[str, int]) -> Page:
    """How much is kept, and where."""
    lines = [(label, template.format_map(counts)) for label, template in _STATUS_LINES.items()]
    return Page("Status", [Fields(lines), Fields([("Data", str(muse.home)), ("Settings", str(muse.config_path))])])


def doctor_page(checks: "Sequence[Check]") -> Page:
    """Each check and its result."""
    rows = [Row([Span("ok", "good") if each.ok else Span("wrong", "bad"), each.name, each.detail]) for each in checks]
    return Page(
        "Doctor", [Rows(rows)], "All is well." if all(each.ok for each in checks) else "Something needs mending."
    )


def backups_page(backups: "Sequence[Backup]") -> Page:
    """A table of backups. Choosing one starts the line that restores it."""
    rows = [
        Row(
            [each.name, "the day's first" if each.reason == "daily" else f"before {each.reason}"],
            prompt=f"/muse restore {each.name}",
        )
        for each in backups
    ]
    empty = "None yet. Muse takes one before the first change of each day."
    return Page("Backups", [Rows(rows, ("Backup", "Taken"), empty)])


def history_page(changes: "Sequence[Change]", now: datetime) -> Page:
    """A table of changes. Choosing one starts the line that undoes it."""
    rows = [
        Row(
            [
                Span(str(c.id), "dim"),
                format_instant(c.at, now),
                c.actor,
                Span(f"{c.summary} (undone)", "dim") if c.undone else c.summary,
            ],
            prompt="" if c.undone or c.reverts else f"/muse undo {c.id}",
        )
        for c in changes
    ]
    return Page("History", [Rows(rows, ("No.", "When", "Who", "What"), "No changes yet.")])
