"""The error classes. Every error says what was wrong and what to do instead."""

import sys
from collections.abc import Callable, Sequence
from typing import NamedTuple


class Remedy(NamedTuple):
    """A command that puts an error right. People are shown the command; an agent is shown the matching tool call.

    It reads as `lead`, `verb`, the command with its `arguments`, `effect`, a full stop, and then `note`.
    """

    command: str
    """The fixed part of the line, such as `goals --all`, or one flag. The tool call is looked up by it."""
    effect: str = ""
    arguments: str = ""
    lead: str = ""
    verb: str = ""
    """The last word before the command, kept apart from `lead` where a tool call needs another."""
    note: str = ""


def format_as_command(remedy: Remedy) -> str:
    """A remedy as the shell and the dashboard show it: a command in backticks, a flag without."""
    line = f"{remedy.command} {remedy.arguments}".strip()
    shown = line if remedy.command.startswith("--") else f"`{line}`"
    effect = f" {remedy.effect}" if remedy.effect[:1].isalpha() else remedy.effect  # no space before a comma
    return " ".join(filter(None, (remedy.lead, remedy.verb, shown))) + effect


class MuseError(Exception):
    """A refusal. Nothing was changed, and `str(error)` is fit to show: the `problem`, then the `remedies`."""

    def __init__(self, problem: str = "", *remedies: Remedy) -> None:
        super().__init__(problem)
        self.problem = problem
        self.remedies = remedies

    def __str__(self) -> str:
        return self.format_message(format_as_command)

    def format_message(self, format_remedy: Callable[[Remedy], str]) -> str:
        """The problem and its remedies. A remedy with a `lead` starts a sentence; one without continues the last."""
        sentences: list[list[Remedy]] = []
        for remedy in self.remedies:
            if remedy.lead or not sentences:
                sentences.append([])
            sentences[-1].append(remedy)
        parts = [self.problem]
        for remedies in sentences:
            parts += [", and ".join(map(format_remedy, remedies)) + ".", *(remedy.note for remedy in remedies)]
        return " ".join(filter(None, parts))

    def with_context(self, context: str, *remedies: Remedy) -> "MuseError":
        """A new error that says `context`, then all that this one says, then the further `remedies`."""
        # Candidates and usage are in the full text only.
        return MuseError(f"{context} {self.problem if self.remedies else self}", *self.remedies, *remedies)


class UsageError(MuseError):
    """The line or call is malformed: an unknown command, a wrong argument. `usage` is the command's syntax."""

    def __init__(self, problem: str = "", *remedies: Remedy, usage: str = "") -> None:
        super().__init__(problem, *remedies)
        self.usage = usage

    def __str__(self) -> str:
        return f"{super().__str__()}\nUsage: {self.usage}" if self.usage else super().__str__()


class MissingArgumentError(UsageError):
    """A required argument is not there, as in any line that is still being typed."""


class NotFoundError(MuseError):
    """No record fits what was named."""


class AmbiguousError(MuseError):
    """Several records fit what was named, and Muse does not guess. The candidates are listed under the message."""

    def __init__(self, message: str, candidates: Sequence[str], *remedies: Remedy) -> None:
        super().__init__(message, *remedies)
        self.candidates = tuple(candidates)

    def format_message(self, format_remedy: Callable[[Remedy], str]) -> str:
        lines = [f"  {candidate}" for candidate in self.candidates[:10]]
        if len(self.candidates) > len(lines):
            lines.append(f"  and {len(self.candidates) - len(lines)} more")
        return "\n".join([super().format_message(format_remedy), *lines])


class QuestionError(MuseError):
    """The request needs an answer first. A front end that can ask does, and runs it again with `--flag ANSWER`."""

    free_text = True
    """Whether an answer other than the `choices` can make sense."""

    def __init__(self, question: str, flag: str, choices: Sequence[str] = ()) -> None:
        self.question = question
        self.flag = flag
        self.choices = tuple(choices)
        super().__init__(f"{question} Say which with --{flag}{self.format_choices()}.")

    def format_choices(self) -> str:
        """The first choices in brackets, to follow a sentence; empty if there are none."""
        return f" ({', '.join(self.choices[:10])})" if self.choices else ""


class StoreError(MuseError):
    """The store could not be read or written: damaged, too new, busy, or on a full disk."""


def format_install_command(extra: str) -> str:
    """The command that adds an extra to this installation. Pip finds Muse there, and fetches only what is missing."""
    return f"{sys.executable} -m pip install 'muse-companion[{extra}]'"
