"""What the palette shows under a line: what Enter would do, and the ways to go on."""

from collections.abc import Sequence
from contextlib import suppress

from ...core.commands import Answer, CommandRequest, parse_line, preview, run_request
from ...core.commands.classify import has_slash, is_plain_words
from ...core.commands.completion import complete
from ...core.commands.model_arguments import is_in_sight
from ...core.commands.parser import SLASHES
from ...core.commands.registry import COMMAND_GROUPS
from ...core.companion import Companion
from ...core.errors import MissingArgumentError, MuseError, QuestionError, UsageError
from ...core.text.strings import fold
from ...core.text.wording import Tone
from ...core.views.page import Rows
from ..dashboard.welcome import EXAMPLES
from .choice import PLAIN_WORDS, Choice, Suggestions

_RECENT = 6
_READ_TIME = ("muse remind", "muse todo", "muse goal")


def suggest(muse: Companion, line: str, recent: Sequence[str] = ()) -> Suggestions:
    """The suggestions for `line`. Nothing is changed."""
    words = line.strip().lstrip(SLASHES)
    if not line.strip():
        lines = dict.fromkeys(recent[:_RECENT], "") or EXAMPLES
        choices = [Choice(words, becomes, words, False) for words, becomes in lines.items()]
        return Suggestions(
            "A to-do, a reminder, a goal or a note; or / for a command.", choices=choices, title=PLAIN_WORDS
        )
    if not words:
        return Suggestions("Type a command. ↑ brings back earlier lines.", "dim", _list_completions(muse, line))
    if fold(words) in COMMAND_GROUPS and not line[-1].isspace():
        return suggest_panel(muse, line)
    if is_plain_words(muse, line):
        from .plain_words import suggest_offers

        starts = _list_completions(muse, line) if words.isascii() and len(line.split()) == 1 else []
        offered = suggest_offers(muse, line)
        return offered._replace(choices=[*offered.choices, *_offer_as_command(muse, words), *starts])
    choices = _list_completions(muse, line)
    if not has_slash(line) and len(words.split()) > 1:
        choices += _list_offers(muse, words)
    try:
        request = parse_line(line)
    except UsageError as error:
        if error.usage:
            is_unfinished = choices or isinstance(error, MissingArgumentError)
            return Suggestions(error.usage if is_unfinished else str(error), "dim", choices)
        return (
            Suggestions("", "dim", choices) if choices else Suggestions(str(error), "warn", _list_offers(muse, words))
        )
    message, tone = _preview_request(muse, request, has_choices=bool(choices))
    if tone == "good" and request.command.name in _READ_TIME:
        from .plain_words import find_stretches

        return Suggestions(message, tone, choices, stretches=find_stretches(muse, line, request))
    return Suggestions(message, tone, choices)


def is_panel(request: CommandRequest) -> bool:
    """Whether `request` asks for a command group's panel."""
    return request.command.name in ("muse panel", *COMMAND_GROUPS)


def suggest_panel(muse: Companion, line: str) -> Suggestions:
    """The panel that `line` names, with its rows as choices."""
    answer: Answer = run_request(muse, parse_line(line))
    if answer.page is None:
        return Suggestions(answer.say)
    page = answer.page()
    choices: list[Choice] = []
    for row in (row for block in page.blocks if isinstance(block, Rows) for row in block.rows):
        label, *rest = (each if isinstance(each, str) else each.text for each in row.cells)
        if row.run or row.prompt:
            choices.append(Choice(label + "…" * (not row.run), "  ".join(rest), row.run or row.prompt, bool(row.run)))
    return Suggestions(page.subtitle, "accent", choices, title=page.title)


def _offer_as_command(muse: Companion, words: str) -> list[Choice]:
    """Plain words as the command that they open with, where that would work."""
    with suppress(MuseError):
        request = parse_line(words)
        if request.command.handler and request.command.name != "muse remind" and is_in_sight(muse, request.command):
            return [Choice("Command", preview(muse, request), f"/{words}", True)]
    return []


def _preview_request(muse: Companion, request: CommandRequest, *, has_choices: bool) -> tuple[str, Tone]:
    command = request.command
    if command.handler is None:
        return f"`{command.name}` runs in the shell, not here.", "warn"
    try:
        return preview(muse, request), "good" if command.preview else "dim"
    except QuestionError as error:
        return error.question, "warn"
    except MuseError as error:
        # Half an id is no mistake yet, while there are ways to finish it.
        return (command.summary, "dim") if has_choices else (str(error), "warn")


def _list_completions(muse: Companion, line: str) -> list[Choice]:
    return [Choice(each.word, each.detail, each.line, False) for each in complete(muse, line, 100)]


def _list_offers(muse: Companion, words: str) -> list[Choice]:
    from ...core.capture.offers import offer_readings
    from .plain_words import list_choices

    return list_choices(offer_readings(muse, words))
