"""The error classes. Every error says what was wrong and what to do instead."""

import sys
from collections.abc import Callable, Sequence


class Remedy:
    """A command that puts an error right. People are shown the command; an agent is shown the matching tool call.

    `command` is the fixed part of the line, such as `goals --all`, or one flag. `arguments` is the part that varies.
    `lead` and `effect` are the words before and after it: "Run" `muse restore` "to bring it back".
    """

    def __init__(self, command: str, effect: str = "", *, arguments: str = "", lead: str = "") -> None:
        self.command = command
        self.effect = effect
        self.arguments = arguments
        self.lead = lead


def format_as_command(remedy: Remedy) -> str:
    """A remedy as the shell and the dashboard show it."""
    line = f"{remedy.command} {remedy.arguments}".strip()
    return f"{remedy.lead} `{line}` {remedy.effect}".strip()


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
        sentences: list[str] = []
        for remedy in self.remedies:
            if remedy.lead or not sentences:
                sentences.append(format_remedy(remedy))
            else:
                sentences[-1] += f", and {format_remedy(remedy)}"
        return " ".join([self.problem, *(f"{sentence}." for sentence in sentences)])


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

    def __init__(self, question: str, flag: str, choices: Sequence[str] = ()) -> None:
        among = f" ({', '.join(choices[:10])})" if choices else ""
        super().__init__(f"{question} Say which with --{flag}{among}.")
        self.question = question
        self.flag = flag
        self.choices = tuple(choices)


class StoreError(MuseError):
    """The store could not be read or written: damaged, too new, busy, or on a full disk."""


def format_install_command(extra: str) -> str:
    """The command that adds an extra to this installation. Pip finds Muse there, and fetches only what is missing."""
    return f"{sys.executable} -m pip install 'muse-companion[{extra}]'"
