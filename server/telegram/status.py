"""Where the bot stands, for `muse telegram`. Finding out asks nothing of Telegram."""

from contextlib import AbstractContextManager, suppress
from datetime import datetime

from msgspec import Struct

from ...core import Companion
from ...core.notifications.notices import TELEGRAM
from ...core.remote.pairing import PairingCode
from ...core.store.files import make_folder, replace_file
from ...core.store.lock import BusyError, hold_lock
from ...core.text.wording import format_instant
from ...core.views.page import Fields, Page, Paragraph, Span

NOT_SET_UP = "There is no bot. Make one with @BotFather in Telegram, then run `muse telegram pair`."


class BotStatus(Struct, frozen=True):
    """What `muse telegram --json` prints."""

    configured: bool
    paired: bool
    bot: str
    """Its user name, as of the last pairing."""
    chat: int | None
    code_expires: datetime | None
    watching: bool
    """Whether a `muse watch` on this home has the bot."""
    problem: str


def hold_poll_lock(muse: Companion) -> AbstractContextManager[None]:
    """The right to poll, which one program on a home has. Taking it raises BusyError if another has it."""
    make_folder(muse.home / TELEGRAM)
    return hold_lock(muse.home / TELEGRAM / "poll.lock", 0.1)


def note_problem(muse: Companion, problem: str) -> None:
    """Keep what last went wrong, or that nothing did."""
    if problem != _read_note(muse, "problem"):
        replace_file(muse.home / TELEGRAM / "problem.txt", problem.encode(), durable=False)


def note_name(muse: Companion, name: str) -> None:
    """Keep the bot's user name."""
    replace_file(muse.home / TELEGRAM / "name.txt", name.encode())


def read_status(muse: Companion) -> BotStatus:
    """The bot's state on this machine."""
    settings = muse.settings.telegram
    if not settings.token:
        return BotStatus(False, False, "", None, None, False, "")
    try:
        with hold_poll_lock(muse):
            watching = False
    except BusyError:
        watching = True
    chat, expires = int(settings.chat) if settings.chat else None, PairingCode(muse, TELEGRAM).expires
    name, problem = _read_note(muse, "name"), _read_note(muse, "problem")
    return BotStatus(True, settings.is_paired, name, chat, expires, watching, problem)


def bot_status_page(status: BotStatus, now: datetime) -> Page:
    """The state, with the next step where there is one."""
    if not status.configured:
        return Page("Telegram", [Paragraph(NOT_SET_UP, "dim")])
    unpaired = "nobody yet" + ("" if status.code_expires else ": run `muse telegram pair`")
    facts = [
        ("Bot", f"@{status.bot}" if status.bot else "set"),
        ("Owner", f"chat {status.chat}" if status.paired else Span(unpaired, "warn")),
        ("Code", f"waits until {format_instant(status.code_expires, now)}" if status.code_expires else ""),
        ("Listening", "yes" if status.watching else Span("not now: run `muse watch`", "warn")),
        ("Last problem", Span(status.problem, "bad")),
    ]
    return Page("Telegram", [Fields(facts)])


def _read_note(muse: Companion, name: str) -> str:
    with suppress(OSError):
        return (muse.home / TELEGRAM / f"{name}.txt").read_text("utf-8", "replace")
    return ""
