"""What a change did, as the fields that history stores, and the line that it shows."""

from typing import Literal, NamedTuple

import msgspec

Direction = Literal["do", "undo", "redo"]


class ChangeDescription(msgspec.Struct, frozen=True, omit_defaults=True):
    """A verb and its object: either a `subject` in words, or the last record that the change wrote."""

    verb: str
    subject: str = ""
    record: str = ""
    """The record's id as a person types it."""
    mind: str = ""
    """The record's mind, unless that is the default one."""
    label: str = ""
    others: int = 0
    """How many more records of that kind were written."""

    def to_text(self) -> str:
        """For example `done goal-1 Choose a bicycle`."""
        mind, others = self.mind and f"of {self.mind}:", f"and {self.others:,} more" if self.others else ""
        return " ".join(filter(None, (self.verb, self.subject, self.record, mind, self.label, others)))


class Reversal(NamedTuple):
    """What an undo or a redo takes back."""

    direction: Direction
    change_id: int
    description: ChangeDescription
    """That of the original change, for both."""
