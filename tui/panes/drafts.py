"""The Drafts pane."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from ...core.people.records import Draft
from ...core.text.strings import fold
from ...core.text.wording import dot_join, near_day
from ..bindings import bind
from ..intents import Copy, Run
from ..text import FAINT, MUTED, cell, line, name_column, spread
from ..widgets.wrapping import wrap
from .pane import ALL, Pane


class DraftsPane(Pane[Draft]):
    """Messages for the user to copy and send themselves."""

    pane_id = "drafts"
    heading = "Drafts"
    areas = ("people",)
    views = ("open", "done", ALL)
    kinds = (Draft,)
    add_form = "new_draft"
    empty_text = ("Words for you to send.", "writes one")
    most_lines_per_row = 3

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("drafts.copy", "y", "copy", "copy", help="copy the text"),
        bind("drafts.sent", "d", "mark('sent')", "sent", help="mark as sent; or reopen it"),
        bind("drafts.dismiss", "c", "mark('dismissed')", "dismiss"),
    ]

    def load(self, view: str) -> Sequence[Draft]:
        """The open drafts, the closed ones, or all."""
        drafts = self.muse.drafts.list(all=view != "open")
        return [draft for draft in drafts if draft.status != "open"] if view == "done" else drafts

    def filter_records(self, records: Sequence[Draft]) -> Sequence[Draft]:
        """Match the recipient's name too."""
        found, name = {draft.id for draft in super().filter_records(records)}, fold(self.filter_text)
        return [draft for draft in records if draft.id in found or name in fold(draft.contact)]

    def summary(self) -> Content:
        """How many are not sent."""
        return line(f"{len(self.unfiltered):,} not sent", MUTED)

    def draw_row(self, record: Draft, width: int) -> Content | Sequence[Content]:
        """For whom, and how it starts."""
        closed, mark = record.status != "open", "model" if record.model else ""
        text = line(record.text, FAINT if closed else MUTED)
        if self.row_height > 1:
            day = near_day(self.muse.clock.day(record.updated), self.muse.clock.today())
            head = spread(
                line(record.contact, MUTED * closed),
                line(record.status if closed else dot_join(mark, day), FAINT),
                width,
            )
            lines = list(islice(wrap(text, width - 2), self.row_height))
            # The last line that shows takes the next one too, so that it is cut with an ellipsis.
            lines[self.row_height - 2 :] = [Content(" ").join(lines[self.row_height - 2 :])]
            return [head, *(each.pad_left(2) for each in lines)]
        name = cell(record.contact, name_column((each.contact for each in self.items), width), MUTED * closed)
        return spread(Content.assemble(name, "  ", text), line(record.status if closed else mark, MUTED), width)

    def keys_for(self, record: Draft) -> Mapping[str, str]:
        """The keys to copy and close a draft."""
        if record.status != "open":
            return {"drafts.copy": "copy", "drafts.sent": "reopen"}
        return {"drafts.copy": "copy", "drafts.sent": "sent", "pane.edit": "edit", "drafts.dismiss": "dismiss"}

    def action_copy(self) -> None:
        """Copy the text, whole."""
        if targets := self.targets:
            self.post_message(Copy("\n\n".join(draft.text for draft in targets)))

    def action_mark(self, status: str) -> None:
        """Close the open drafts; if there are none among the targets, `sent` reopens the closed ones."""
        reopen = status == "sent" and all(draft.status != "open" for draft in self.targets)
        status = "open" if reopen else status
        self.run_on_targets(
            f"mark {status}",
            lambda each: (
                Run("wechat mark", {"id": each.reference, "status": status})
                if reopen or each.status == "open"
                else None
            ),
            "That draft is closed already.",
        )
