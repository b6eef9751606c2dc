"""`Proposal`, the record of the review queue."""

from datetime import datetime
from typing import Any, ClassVar, Literal

from ..store import Kind, MergeRules, Record
from .actions import get_action

CONFLICT = "conflict"
"""The kind of proposal that keeps what sync could not merge. It is for the user alone."""


class Proposal(Record, frozen=True, kw_only=True):
    """An action that waits for the user's yes or no."""

    stored_as: ClassVar[Kind] = Kind(
        noun="proposal",
        area="review",
        table="proposals",
        prefix="proposal",
        computed=("command",),
        hidden=("fingerprint", "made"),
        refers=("arguments", "about", "made"),
        merge=MergeRules(
            same=("fingerprint", "about"),
            together=(("status", "decided"),),
            rank=lambda proposal, _: proposal.status == "accepted",
            automatic=("title", "why", "arguments", "confidence", "status"),
        ),
    )

    id: str = ""
    kind: str
    """What sort of thing is proposed, such as note, rhythm, merge, link or consent."""
    title: str
    why: str = ""
    action: str
    """What accepting it does: a name in `actions.ACTIONS`, such as `add_note`."""
    arguments: dict[str, Any] = {}  # noqa: RUF012 - msgspec copies it
    editable: str = ""
    """The argument that the user may reword while accepting."""
    about: tuple[str, ...] = ()
    """Ids of the records that it speaks of. Purging one of them purges the proposal."""
    mind: str = ""
    """The mind that it belongs to; other minds never see it."""
    confidence: float | None = None
    fingerprint: str
    status: Literal["pending", "accepted", "rejected"] = "pending"
    decided: datetime | None = None
    feedback: str = ""
    made: tuple[str, ...] = ()
    """The records that accepting it added, as `area/id`. It quotes them, so it is purged with them too."""

    @property
    def command(self) -> str:
        """The command that does the same as its action, such as `wechat note`."""
        return get_action(self.action).command

    @property
    def label(self) -> str:
        return self.title
