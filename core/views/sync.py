"""The page of `sync status`."""

from datetime import datetime

from ..sync.results import SyncStatus
from ..text.wording import format_count, format_instant
from .page import Block, Page, Paragraph, Row, Rows, Span


def sync_status_page(status: SyncStatus, now: datetime) -> Page:
    """The machines, what waits to be sent, and what is wrong."""
    if not status.joined:
        return Page("Sync", [Paragraph("This home is on one machine only. `sync join URL` shares it.", "dim")])
    rows = [
        Row(
            [
                machine.name,
                format_instant(machine.seen, now) if machine.seen else Span("unknown", "dim"),
                Span(str(machine.seat), "dim"),
                Span("this machine" if machine.this else "", "dim"),
            ]
        )
        for machine in status.machines
    ]
    waiting = f"{format_count(status.waiting, 'record')} to send." if status.waiting else "Nothing to send."
    blocks: list[Block] = [Rows(rows, ("Machine", "Last seen", "Ids end in", "")), Paragraph(waiting)]
    return Page("Sync", [*blocks, Paragraph(status.problem, "warn")] if status.problem else blocks)
