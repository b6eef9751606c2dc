"""Runs several commands as one change."""

from collections.abc import Sequence

from ..companion import Companion
from ..store import Record
from ..text.wording import format_count
from .declaration import Answer
from .parser import CommandRequest
from .runner import run_request


def run_batch(muse: Companion, verb: str, requests: Sequence[CommandRequest]) -> Answer:
    """Run all of `requests` or none. The history calls the change `verb`, and one undo takes it back."""
    with muse.store.change(verb) as change:
        values = [run_request(muse, request).value for request in requests]
        nouns = {value.stored_as.noun if isinstance(value, Record) else "record" for value in values}
        noun = nouns.pop() if len(nouns) == 1 else "record"
        change.subject = subject = format_count(len(requests), noun, "people" if noun == "person" else "")
    return Answer(None, f"{verb.capitalize()} · {subject} · undo takes it back")
