"""What the user meant. Panes and screens post these, and the app carries them out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from textual.message import Message

if TYPE_CHECKING:
    from ..core.commands import Answer
    from ..core.store.records import Record


@dataclass
class RunLine(Message):
    """Run a palette line, and show its answer or its error."""

    line: str


@dataclass
class Run(Message):
    """Run a command by name, such as `muse done`, and show its answer or its error."""

    command: str
    arguments: Mapping[str, object] = field(default_factory=dict[str, object])


@dataclass
class Answered(Message):
    """A command has been run already: show its answer and reload."""

    answer: "Answer"


@dataclass
class GoTo(Message):
    """Close what covers the dashboard and put the cursor on a record."""

    record: "Record"


@dataclass
class Read(Message):
    """Open an article in the reader."""

    article_id: str


@dataclass
class Edit(Message):
    """Open a record's form."""

    record: "Record"


@dataclass
class OpenPalette(Message):
    """Open the palette with `text` typed."""

    text: str = ""


@dataclass
class Copy(Message):
    """Put text on the clipboard."""

    text: str


@dataclass
class OpenLink(Message):
    """Open a web address in the browser. Only http and https are opened."""

    url: str


class Changed(Message):
    """The store was written to: reload now, without waiting for the next look."""
