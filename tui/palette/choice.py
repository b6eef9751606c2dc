"""The data that the palette draws under its line."""

from collections.abc import Sequence
from typing import NamedTuple

from ...core.text.wording import Tone
from ...core.when.reading import Stretch

PLAIN_WORDS = "Plain words"
"""The title while the line is no command."""


class Choice(NamedTuple):
    """One row under the line."""

    label: str
    detail: str
    line: str
    runs: bool
    """Whether choosing it runs `line`. Otherwise `line` is typed, to go on from."""
    is_offer: bool = False
    """Whether it keeps the typed words, which then go into the history in place of `line`."""
    verb: str = "run"
    """The footer's word for running it."""


class Suggestions(NamedTuple):
    """Everything under the line."""

    message: str = ""
    tone: Tone = "dim"
    choices: Sequence[Choice] = ()
    selects_first: bool = False
    """Whether Enter means the first choice, since the line itself names no command."""
    title: str = "Command"
    stretches: Sequence[Stretch] = ()
    """What looks like time in the line."""
