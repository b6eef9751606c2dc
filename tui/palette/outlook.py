"""What the palette shows under a line: what Enter would do, and the ways to go on."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ...core.commands import Answer, Request, carry_out, parse_line, preview
from ...core.commands.completing import complete
from ...core.commands.parsing import SLASHES, command_of
from ...core.commands.registry import DOORS
from ...core.commands.tokens import joined, tokens_of_line
from ...core.companion import Companion
from ...core.errors import MuseError, QuestionError, UsageError
from ...core.pages import Rows, Tone
from ...core.text import fold

_RECENT = 6
_TAKE_ANY_WORDS = ("muse goal", "muse remind", "muse interest", "muse idea", "muse search", "mind recall")
# What no sentence goes on with: an id, a number alone, an address, a path or a flag.
_EXACT = r"^(?:[A-Za-z]+-\d+\b|#\d|\d+$|https?://|[~.]?/)|(?:^|\s)--[a-z]"


class Choice(NamedTuple):
    """One row under the line."""

    label: str
    detail: str
    line: str
    runs: bool
    """Whether choosing it runs `line`. Otherwise `line` is typed, to go on from."""


class Outlook(NamedTuple):
    """Everything under the line."""

    says: str = ""
    tone: Tone = "dim"
    choices: Sequence[Choice] = ()
    leads: bool = False
    """Whether Enter means the first choice, since the line itself names no command."""
    title: str = "Command"


def look_ahead(muse: Companion, line: str, recent: Sequence[str] = ()) -> Outlook:
    """The outlook of `line`. Nothing is changed."""
    words = line.strip().lstrip(SLASHES)
    if not line.strip():
        choices = [Choice(each, "", each, False) for each in recent[:_RECENT]] or _completions(muse, "/")
        return Outlook("A goal, a reminder or a note in plain words, or / for a command.", "dim", choices)
    if not words:
        return Outlook("Type a command. ↑ brings back earlier lines.", "dim", _completions(muse, line))
    if fold(words) in DOORS and not line[-1].isspace():
        return panel_of(muse, line)
    slashed = line.lstrip()[0] in SLASHES
    if not slashed and _is_plain(muse, words):
        starts = _completions(muse, line) if words.isascii() and len(line.split()) == 1 else []
        return Outlook(
            "Keep it as",
            "dim",
            [*_offers(muse, words), *_as_command(muse, words), *starts],
            leads=True,
            title="Plain words",
        )
    choices = _completions(muse, line)
    if not slashed and len(words.split()) > 1:
        choices += _offers(muse, words)
    try:
        request = parse_line(line)
    except UsageError as error:
        problem, _, usage = str(error).partition("\nUsage: ")
        if usage:
            return Outlook(usage if choices or problem.endswith("is missing.") else str(error), "dim", choices)
        return Outlook("", "dim", choices) if choices else Outlook(problem, "warn", _offers(muse, words))
    return Outlook(*_effect(muse, request, hushed=bool(choices)), choices)


def is_panel(request: Request) -> bool:
    """Whether `request` asks for a door's panel."""
    return request.command.name in ("muse panel", *DOORS)


def panel_of(muse: Companion, line: str) -> Outlook:
    """The panel that `line` names, with its rows as choices."""
    answer: Answer = carry_out(muse, parse_line(line))
    if answer.page is None:
        return Outlook(answer.say)
    page = answer.page()
    choices: list[Choice] = []
    for row in (row for block in page.blocks if isinstance(block, Rows) for row in block.rows):
        label, *rest = (each if isinstance(each, str) else each.text for each in row.cells)
        if row.run or row.prompt:
            choices.append(Choice(label + "…" * (not row.run), "  ".join(rest), row.run or row.prompt, bool(row.run)))
    return Outlook(page.subtitle, "accent", choices, title=page.title)


def _is_plain(muse: Companion, words: str) -> bool:
    """Whether words with no slash are a sentence. Many open with a command's name, as `cancel the gym` does."""
    tokens = tokens_of_line(words)
    if fold(tokens[0].value) in DOORS:
        return False
    try:
        command, rest = command_of(tokens, any_door=True)
    except UsageError:
        return True
    if command.handler is None:
        return True
    if not rest or command.name in _TAKE_ANY_WORDS or re.search(_EXACT, joined(rest)):
        return False
    return not (command.name.startswith("wechat") and muse.people.opening(joined(rest)))


def _as_command(muse: Companion, words: str) -> list[Choice]:
    """Plain words as the command that they open with, where that would work."""
    with suppress(MuseError):
        request = parse_line(words)
        if request.command.handler:
            return [Choice("Command", preview(muse, request), f"/{words}", True)]
    return []


def _effect(muse: Companion, request: Request, *, hushed: bool) -> tuple[str, Tone]:
    command = request.command
    if command.handler is None:
        return f"`{command.name}` runs in the shell, not here.", "warn"
    try:
        return preview(muse, request), "good" if command.preview else "dim"
    except QuestionError as error:
        return error.question, "warn"
    except MuseError as error:
        # Half an id is no mistake yet, while there are ways to finish it.
        return (command.summary, "dim") if hushed else (str(error), "warn")


def _completions(muse: Companion, line: str) -> list[Choice]:
    return [Choice(each.word, each.detail, each.line, False) for each in complete(muse, line, 100)]


def _offers(muse: Companion, words: str) -> list[Choice]:
    from ...core.capture import offers

    found = ((*each.preview.partition(" · ")[::2], each.line) for each in offers(muse, words))
    return [Choice(label, detail, line, True) for label, detail, line in found]
