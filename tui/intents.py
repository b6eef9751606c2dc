"""Intents: the messages that panes and screens post to ask for a command, a screen or an external program.

None is compared or printed, and making those methods for each would slow the launch.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from textual.message import Message

from ..core.commands import CommandRequest
from ..core.commands.runner import get_command
from ..core.store import Record


class CommandListener(Protocol):
    """A form or the palette, which stays open until its command has succeeded."""

    def working(self, status: str) -> None:
        """The command is still running."""

    def succeeded(self) -> None:
        """Close."""

    def refused(self, reason: str) -> None:
        """Show why, and keep the text."""


@dataclass(eq=False, repr=False)
class RunLine(Message):
    """Run a palette line, and show its answer or its error."""

    line: str
    form: CommandListener | None = None


@dataclass(eq=False, repr=False)
class Run(Message):
    """Run a command by name, such as `muse done`, and show its answer or its error."""

    command: str
    arguments: Mapping[str, object] = field(default_factory=dict[str, object])
    stdin: str | None = None
    form: CommandListener | None = None

    @property
    def request(self) -> CommandRequest:
        """The command as a core request."""
        return CommandRequest(get_command(self.command), dict(self.arguments))


@dataclass(eq=False, repr=False)
class RunTogether(Message):
    """Run several commands as one change, which one undo takes back. History calls it `verb`."""

    verb: str
    runs: Sequence[Run]
    form: CommandListener | None = None


@dataclass(eq=False, repr=False)
class WriteQuietly(Message):
    """Make a change with no toast and no error, such as saving a reading position."""

    write: Callable[[], object]


@dataclass(eq=False, repr=False)
class GoTo(Message):
    """Put the cursor on a record: in its pane, in the mind screen or in review."""

    record: Record


@dataclass(eq=False, repr=False)
class Read(Message):
    """Open an article in the reader."""

    article_id: str


@dataclass(eq=False, repr=False)
class Edit(Message):
    """Open a record's form."""

    record: Record


@dataclass(eq=False, repr=False)
class OpenForm(Message):
    """Open the form with this name in `forms.catalog`, about these records or this text."""

    name: str
    about: Sequence[object] = ()


@dataclass(eq=False, repr=False)
class OpenScreen(Message):
    """Open `search`, `review`, `mind` or `help`."""

    name: str


@dataclass(eq=False, repr=False)
class OpenPalette(Message):
    """Open the palette with `text` typed."""

    text: str = ""


@dataclass(eq=False, repr=False)
class AskToConfirm(Message):
    """Ask a yes-or-no question, and call `then` if the answer is yes."""

    question: str
    then: Callable[[], object]


@dataclass(eq=False, repr=False)
class AskToChoose(Message):
    """Ask for one of `choices`, and call `then` with it, or with None if the user cancels."""

    question: str
    choices: Sequence[str]
    then: Callable[[str | None], None]
    free_text: bool = False
    """Whether the user may type another answer."""


@dataclass(eq=False, repr=False)
class Copy(Message):
    """Put text on the clipboard."""

    text: str


@dataclass(eq=False, repr=False)
class OpenLink(Message):
    """Open a web address in the browser. Only http and https are opened."""

    url: str


@dataclass(eq=False, repr=False)
class OpenEditor(Message):
    """Open `text` in the user's editor, and hand the result to `then`."""

    text: str
    then: Callable[[str], None]


@dataclass(eq=False, repr=False)
class Pasted(Message):
    """Text was pasted where no field takes it."""

    text: str


def forget_records(*records: Record) -> RunTogether:
    """The intent that forgets `records` as one change."""
    return RunTogether("forget", [Run("muse forget", {"id": each.reference}) for each in records])
