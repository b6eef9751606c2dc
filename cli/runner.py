"""Running a command for the shell: its questions, its progress, its answer, and the reminders that came due."""

import sys
from collections.abc import Collection
from contextlib import ExitStack, suppress
from typing import Any

import msgspec

from ..core import Companion
from ..core.commands import Answer, CommandRequest, run_request
from ..core.errors import MuseError, QuestionError
from ..core.text.strings import strip_controls
from ..core.views.page import Page


def run_and_print(muse: Companion, request: CommandRequest) -> int:
    """Run `request`, print its answer, and return the exit status."""
    waiting = _find_due_reminders(muse) if _may_show_reminders(request) else ()
    result = _run_with_prompts(muse, request)
    print_answer(muse, result, as_json=request.json)
    if waiting:
        sys.stdout.flush()
        with suppress(MuseError):
            _say_reminders(muse, waiting)
    return 0 if result.ok else 1


def print_answer(muse: Companion, result: Answer, *, as_json: bool) -> None:
    """Print an answer, and its warning on standard error."""
    if result.output is not None and not (as_json and result.value is not None):
        sys.stdout.buffer.write(result.output)
    elif as_json:
        print_json(muse.to_json(result.value))
    else:
        if result.say:
            print(strip_controls(result.say))
        if result.page:
            _print_page(result.page())
    if result.warning:
        sys.stdout.flush()
        print(strip_controls(f"Warning: {result.warning}"), file=sys.stderr)


def is_interactive() -> bool:
    """Whether there is a terminal for the dashboard."""
    return sys.stdout.isatty() and bool(sys.stdin) and sys.stdin.isatty()


def print_json(value: object) -> None:
    """Print one JSON value as UTF-8, whatever the locale."""
    import re

    data = msgspec.json.encode(value)
    # JSON lets DEL and the C1 controls stand unescaped, and a terminal would obey them.
    data = re.sub(rb"\x7f|\xc2[\x80-\x9f]", lambda match: b"\\u%04x" % match[0][-1], data)
    sys.stdout.buffer.write((msgspec.json.format(data, indent=2) if sys.stdout.isatty() else data) + b"\n")


def _print_page(page: Page) -> None:
    if sys.stdout.isatty():
        from .rich_output import draw
    else:
        from ..core.views.text_output import draw
    draw(page)


def _may_show_reminders(request: CommandRequest) -> bool:
    # A prompt runs `today --short` with the terminal as its standard error, and then redraws over it.
    return sys.stderr.isatty() and not request.json and not request.arguments.get("short")


def _say_reminders(muse: Companion, waiting: Collection[str]) -> None:
    if not muse.store.peers.joined:
        for reminder in muse.reminders.say(waiting):
            print(strip_controls(f"Reminder: {reminder.text} ({reminder.id})"), file=sys.stderr)
    elif any(reminder.id in waiting for reminder in muse.reminders.unsaid()):
        # Saying it takes a claim in the shared database, for which an ordinary command must not wait.
        print("A reminder has come due: `muse due` says it.", file=sys.stderr)


def _find_due_reminders(muse: Companion) -> Collection[str]:
    """The ids of the reminders due now. Read before a request runs, so that it never says one that it made."""
    with suppress(MuseError):
        return {reminder.id for reminder in muse.reminders.unsaid()}
    return ()


def _run_with_prompts(muse: Companion, request: CommandRequest) -> Answer:
    while True:
        try:
            with ExitStack() as stack:
                extras: dict[str, Any] = {"stdin": sys.stdin.buffer} if sys.stdin else {}
                if "ask_secret" in request.command.takes and sys.stdin and sys.stdin.isatty():
                    extras["ask_secret"] = ask_secret
                if "progress" in request.command.takes and sys.stderr.isatty():
                    from .rich_output import progress_bar

                    extras["progress"] = stack.enter_context(progress_bar())
                return run_request(muse, request, **extras)
        except QuestionError as question:
            if not (sys.stdin and sys.stdin.isatty()) or not (reply := _ask(question)):
                raise
            request = request.answered(question.flag, reply)


def ask_secret(prompt: str) -> str:
    """Read a line from the terminal without showing it."""
    from getpass import getpass

    with suppress(EOFError):
        return getpass(prompt)
    return ""


def _ask(question: QuestionError) -> str:
    choices = [f"  {number}. {choice}" for number, choice in enumerate(question.choices, 1)]
    print(strip_controls("\n".join([question.question, *choices, "> "])), end="", file=sys.stderr, flush=True)
    reply = sys.stdin.readline().strip()
    if reply.isdecimal() and reply not in question.choices and 1 <= int(reply[:9]) <= len(choices):
        return question.choices[int(reply) - 1]
    return reply
