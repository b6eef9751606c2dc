"""`muse telegram`: the bot's state, pairing and unpairing."""

import sys
from contextlib import closing

from msgspec.structs import asdict, replace

from ...core import Companion
from ...core.commands import Answer, CommandRequest
from ...core.errors import MuseError, UsageError
from ...core.notifications.notices import TELEGRAM
from ...core.remote.pairing import PairingCode
from ...core.settings import TelegramSection, find_telegram_problem
from ...core.text.strings import fold_case
from ...server.telegram.errors import TelegramError
from ...server.telegram.status import NOT_SET_UP, bot_status_page, note_name, note_problem, read_status
from ..runner import ask_secret, print_answer


def run(muse: Companion, request: CommandRequest) -> int:
    """Do the action that was named, or else show the state."""
    action, token = fold_case(request.arguments.get("action", "status")), request.arguments.get("token", "")
    # What was typed is not repeated, since it may be the token.
    if action not in ("status", "pair", "unpair") or (token and action != "pair"):
        raise UsageError("Use `muse telegram`, `muse telegram pair [TOKEN]` or `muse telegram unpair`.")
    if action == "status":
        status = read_status(muse)
        answer = Answer(status, page=lambda: bot_status_page(status, muse.clock.now()))
    else:
        answer = _pair(muse, token) if action == "pair" else _unpair(muse)
    print_answer(muse, answer, as_json=request.json)
    return 0


def _pair(muse: Companion, token: str) -> Answer:
    before = muse.settings.telegram
    settings = replace(before, token=_read_token(token, before.token))
    if problem := find_telegram_problem(settings):
        raise MuseError(problem.replace("telegram.token", "That"))
    name, warning = _fetch_name(settings)
    if settings.token.partition(":")[0] != before.token.partition(":")[0]:
        muse.configure("telegram.chat", "default")  # another bot may not write to a chat that never wrote to it
    muse.configure("telegram.token", settings.token)
    note_name(muse, name)
    note_problem(muse, "")
    code, status = PairingCode(muse, TELEGRAM).start(), read_status(muse)
    link = f"https://t.me/{name}?start={code}" if name else ""
    lines = [
        f"Send this code to {f'@{name}' if name else 'your bot'} within an hour: {code}",
        link and f"On the phone, this link sends it: {link}",
        "The private chat that sends it becomes the owner."
        + ("" if status.watching else " Run `muse watch`, which takes the bot's messages."),
    ]
    return Answer(asdict(status) | {"code": code, "link": link}, "\n".join(filter(None, lines)), warning=warning)


def _read_token(given: str, stored: str) -> str:
    """The token from the line, a hidden prompt, standard input or the settings."""
    if given in ("", "-") and sys.stdin and sys.stdin.isatty():
        given = ask_secret(f"The bot's token, from @BotFather{' (Enter keeps the one that is set)' * bool(stored)}: ")
    elif given == "-" or not (given or stored):
        given = sys.stdin.readline() if sys.stdin else ""
    if token := given.strip().strip("\ufeff\"'").removeprefix("bot") or stored:
        return token
    raise MuseError(f"No token was given. {NOT_SET_UP}")


def _fetch_name(settings: TelegramSection) -> tuple[str, str | None]:
    """The bot's user name, or else a warning: an outage is no reason to refuse a token."""
    from ...server.telegram.client import TelegramClient

    with closing(TelegramClient(settings)) as client:
        try:
            return client.call("getMe").get("username", ""), None
        except TelegramError as error:
            if error.is_bad_token:
                raise
            return "", f"The token was not checked. {error}"


def _unpair(muse: Companion) -> Answer:
    PairingCode(muse, TELEGRAM).end()
    if muse.settings.telegram.token or muse.settings.telegram.chat:
        muse.configure("telegram.chat", "default")
        muse.configure("telegram.token", "default")
    return Answer(read_status(muse), "The bot is off, and its token is out of the settings.")
