"""The one error family. Every message says what was wrong and what to do instead."""

import sys
from collections.abc import Sequence


class MuseError(Exception):
    """A refusal. Nothing was changed, and `str(error)` is fit to show."""


class UsageError(MuseError):
    """The line or call is malformed: an unknown command, a missing argument."""


class NotFoundError(MuseError):
    """No record fits what was named."""


class AmbiguousError(MuseError):
    """Several records fit what was named, and Muse does not guess."""

    def __init__(self, message: str, candidates: Sequence[str]) -> None:
        shown = [f"  {candidate}" for candidate in candidates[:10]]
        if len(candidates) > len(shown):
            shown.append(f"  and {len(candidates) - len(shown)} more")
        super().__init__("\n".join([message, *shown]))
        self.candidates = tuple(candidates)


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
