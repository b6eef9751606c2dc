"""How large things may be, and the checks that refuse the rest."""

from collections.abc import Collection, Sequence
from typing import Any, TypeVar, cast

from .errors import MuseError

T = TypeVar("T")

TITLE_CHARS = 2_000
TEXT_CHARS = 100_000
ARTICLE_BYTES = 1_000_000
CALL_BYTES = 1_000_000
BATCH_CALLS = 100
FETCH_BYTES = 10_000_000
FETCH_SECONDS = 20
FETCH_REDIRECTS = 5
IMPORT_BYTES = 500_000_000
NOTE_PEOPLE = 200
GREETINGS = 1_000
CAPTURE_LINES = 200
INBOX_LINES = 2_000
INBOX_TEXT_BYTES = 5_000_000
RECORDING_MINUTES = 30
RECORDING_BYTES = 400_000_000
SPEECH_CHARS = 2_000
MODEL_PIECE_CHARS = 2_400
MODEL_PIECES = 40
MODEL_CAPTURE_CHARS = 20_000
MODEL_REPLY_BYTES = 1_000_000
NESTING = 100
TELEGRAM_FILE_BYTES = 20 * 2**20
TELEGRAM_ANSWER_MESSAGES = 30
SYNC_KEY_MEGABYTES = 4096
DAYS = 36_500
AGENDA_DAYS = 366


def check_text(value: str, what: str, *, most: int = TEXT_CHARS, required: bool = True) -> str:
    """Return `value` trimmed, or refuse it as empty, too long or not Unicode."""
    value = value.strip()
    if required and not value:
        raise MuseError(f"The {what} is empty. Type some words for it.")
    if len(value) > most:
        raise MuseError(f"The {what} has {len(value):,} characters and the limit is {most:,}. Shorten it.")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise MuseError(f"The {what} holds bytes that are not text. Give it as UTF-8.") from None
    return value


def check_title(value: str, what: str = "title", *, required: bool = True) -> str:
    """Like `check_text`, with the limit for titles, names and reminders."""
    return check_text(value, what, most=TITLE_CHARS, required=required)


def check_number(value: int, what: str, least: int, most: int = DAYS) -> int:
    """Return `value`, or refuse it as out of range."""
    if not least <= value <= most:
        raise MuseError(f"{what.capitalize()} must be from {least:,} to {most:,}, not {value}.")
    return value


def check_choice(value: str, what: str, allowed: Collection[str]) -> str:
    """Return `value` in lower case, or refuse it with the allowed ones."""
    word = value.strip().lower()
    if word not in allowed:
        raise MuseError(f"“{value[:80]}” is not a {what}. Use one of: {', '.join(allowed)}.")
    return word


def take_first(items: Sequence[T], limit: int | None) -> list[T]:
    """The first `limit` items, or all of them."""
    return list(items if limit is None else items[: check_number(limit, "the limit", 0, 10**9)])


def nests_too_deep(value: Any) -> bool:
    """Whether decoded JSON has more levels than the limit."""
    level: list[Any] = [value]
    for _ in range(NESTING + 1):
        inner = [cast(Any, each) for each in level if isinstance(each, dict | list)]
        if not inner:
            return False
        level = [item for each in inner for item in (each.values() if hasattr(each, "values") else each)]
    return True
