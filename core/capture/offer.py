"""One reading of some words, and the command line that would keep it."""

import re
from collections.abc import Sequence
from datetime import date, datetime
from typing import Literal, NamedTuple

from ..text.quoting import quote
from ..text.strings import fold
from ..text.wording import dot_join
from ..when.reading import Stretch

OfferKind = Literal[
    "reminder", "todo", "goal", "interest", "idea", "link", "search", "brief",
    "note", "touch", "birthday", "date", "relation", "gift", "rhythm", "draft", "whisper", "change",
]  # fmt: skip

# How likely an offer is. Up to GUESSED, nothing in the words points to its kind.
CERTAIN, EXPLICIT, STRONG, FAIR, GUESSED, POSSIBLE, UNLIKELY = 100, 90, 70, 50, 40, 30, 10


class Offer(NamedTuple):
    """One reading of the words."""

    kind: OfferKind
    line: str
    """The palette line that does what the preview says, whenever it is run. The words in it are only ever text."""
    label: str
    """What it would be kept as, such as `Goal` or `Note about Lin`."""
    detail: str
    rating: int = FAIR
    """How likely it is, up to 100."""
    doubt: str | None = None
    """What is unsure about its time or its person, as a sentence. Ask before keeping an offer that has one."""
    due: datetime | None = None
    """When it would first remind."""
    deadline: date | None = None
    every: str | None = None
    stretches: tuple[Stretch, ...] = ()
    """What looks like time in the words, and what became of it."""
    model: str = ""
    """The language model whose reading it is, if not the rules'."""

    @property
    def preview(self) -> str:
        """The label and the detail as one line."""
        return dot_join(self.label, self.detail)

    @property
    def keeps(self) -> bool:
        """Whether it stores the words. A search and a brief only show, and a change acts on what is kept."""
        return self.kind not in ("search", "brief", "change")

    @property
    def is_guess(self) -> bool:
        """Whether nothing in the words points to this kind. If the first offer is a guess, they fit no kind."""
        return self.rating <= GUESSED

    def to_dict(self) -> dict[str, object]:
        """The fields of `capture --dry-run --json`."""
        names = ("kind", "line", "preview", "doubt", "due", "deadline", "every", *["model"] * bool(self.model))
        return {name: getattr(self, name) for name in names}


def format_line(command: str, text: str = "", name: str = "", /, **options: str | bool | Sequence[str] | None) -> str:
    """A palette line: the command, a person's `name`, the `text`, then each option that has a value."""
    # Only a name in quotes is taken exactly. Text is quoted where the parser would see a flag or an argument in it.
    exact = name and (quoted if (quoted := quote(name)) != name else f"“{name}”" if "”" not in name else name)
    parts = [f"/{command}", exact, quote(text) if re.search("--|^[\"“']", fold(text)) else text]
    for flag, value in options.items():
        if value is True:
            parts.append(f"--{flag}")
        elif value:
            parts += (f"--{flag} {quote(each)}" for each in ([value] if isinstance(value, str) else value))
    return " ".join(filter(None, parts))
