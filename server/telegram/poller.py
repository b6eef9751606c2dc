"""Taking updates from Telegram so that each takes effect exactly once.

An update is confirmed only after it is answered, and one that comes again is known by its receipt. No offset is stored:
after a week of silence the ids start afresh, perhaps lower, and a stored offset would confirm them unread.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from ...core import Companion
from ...core.background.watcher import WatchEvent
from ...core.errors import MuseError
from ...core.notifications.notices import TELEGRAM
from ...core.remote.commands import EVERYDAY_COMMANDS, help_page
from ...core.remote.conversation import open_receipts
from ...core.remote.pairing import PairingCode
from ...core.remote.replies import ChatReply
from ...core.store.files import read_json, replace_file
from ...core.views.chat_text import ChatLine, format_page
from .client import TelegramClient
from .dispatch import ApiCall, dispatch, list_calls
from .errors import TelegramError
from .updates import TelegramUpdate
from .voice import KeptRecordings

# Long enough for a poll and for a slow update, so that the lease does not run out under its holder.
_LEASE_SECONDS = 120
_DOWNLOAD_TRIES = 4
_KINDS = ("message", "edited_message", "callback_query")


class Poller:
    """Takes one bot's updates. A failure is raised, and the next `poll` goes on from there."""

    def __init__(self, muse: Companion, report: Callable[[WatchEvent], None]) -> None:
        self._muse = muse
        self._report = report
        self._receipts = open_receipts(muse, TELEGRAM)
        self._pairing = PairingCode(muse, TELEGRAM)
        self._recordings = KeptRecordings(muse)
        self._claimed_path = muse.store.cache / "telegram-update.json"
        self._offsets: dict[str, int] = {}
        """What the next poll confirms, under the token that it is for."""
        self._owed_path = muse.store.cache / "telegram-answer.json"
        self._tries = Counter[str]()

    def poll(self, client: TelegramClient, seconds: int) -> int | None:
        """Wait up to `seconds` for updates, and take them. Return how many; None if another machine polls."""
        token = client.settings.token
        offset = self._offsets.pop(token, None)
        if claimed := read_json(self._claimed_path, TelegramUpdate):
            self._take(client, claimed)
        for transcribed in self._recordings.retry():
            self._take(client, transcribed)
        if not self._muse.store.peers.holds_lease(TELEGRAM, _LEASE_SECONDS):
            return None
        batch: list[dict[str, Any]] = client.call("getUpdates", offset=offset, timeout=seconds, allowed_updates=_KINDS)
        with suppress(MuseError):
            self._muse.reload_settings()  # the bot may have been paired or unpaired during the wait
        if self._muse.settings.telegram.token != token:
            return 0
        for raw in batch:
            try:
                update = msgspec.convert(raw, TelegramUpdate)
            except msgspec.ValidationError:
                continue  # not of a shape that Muse knows
            self._take(client, update)
        self._offsets = {token: batch[-1]["update_id"] + 1} if batch else {}
        return len(batch)

    def _take(self, client: TelegramClient, update: TelegramUpdate) -> None:
        key = update.key
        calls = (read_json(self._owed_path, dict[str, list[ApiCall]]) or {}).get(key) or self._carry_out(client, update)
        if calls is not None:
            for index, call in enumerate(calls):
                try:
                    self._make_call(client, call)
                except TelegramError:
                    replace_file(self._owed_path, msgspec.json.encode({key: calls[index:]}))
                    raise
            self._receipts.close(key)
            self._owed_path.unlink(missing_ok=True)
            self._report(WatchEvent("sent", f"Answered Telegram's update {abs(update.update_id)}"))
        self._claimed_path.unlink(missing_ok=True)
        del self._tries[key]

    def _carry_out(self, client: TelegramClient, update: TelegramUpdate) -> list[ApiCall] | None:
        """The calls that answer `update`. None if it is not the owner's, or is dealt with."""
        chat, message = update.private_chat, update.message
        if chat and message and not message.origin and self._pairing.matches(message.text.removeprefix("/start")):
            return self._pair(update)
        is_owner = chat and str(chat) == str(self._muse.settings.telegram.chat)
        if not is_owner or self._receipts.find(update.key) == 0 or not self._claim(update):
            return None
        self._tries[update.key] += 1
        return dispatch(self._muse, client, update, last_try=self._tries[update.key] >= _DOWNLOAD_TRIES)

    def _pair(self, update: TelegramUpdate) -> list[ApiCall]:
        self._muse.configure("telegram.chat", str(update.private_chat))
        self._receipts.close(update.key)  # or, after a crash, the spent code would be captured as words
        self._pairing.end()
        commands = [{"command": word, "description": meaning} for word, meaning in EVERYDAY_COMMANDS.items()]
        menu = {"commands": commands, "scope": {"type": "chat", "chat_id": update.private_chat}}
        welcome = ChatReply(
            [ChatLine("Paired. Muse answers this chat and no other."), *format_page(help_page(every=False))[1:]]
        )
        return [*list_calls(update, [welcome]), ApiCall("setMyCommands", menu)]

    def _claim(self, update: TelegramUpdate) -> bool:
        """Whether `update` falls to this machine. It keeps a copy: after a crash another would confirm it unread."""
        peers = self._muse.store.peers
        if peers.joined:
            replace_file(self._claimed_path, msgspec.json.encode(update))
        return bool(peers.claim([f"{TELEGRAM} update {update.key}"]))

    def _make_call(self, client: TelegramClient, call: ApiCall) -> None:
        try:
            client.call(call.method, **call.parameters)
        except TelegramError as error:
            if call.method in ("answerCallbackQuery", "setMyCommands"):
                return  # a press can be answered only for some seconds, and the menu is a nicety
            if not (error.is_final or (error.code == 404 and call.method == "editMessageText")):
                raise
            if call.method == "sendMessage":
                self._report(WatchEvent("unsent", f"Could not answer on Telegram. {error}"))
            elif "not modified" not in str(error):  # it cannot be edited, so the answer goes as a new message
                self._make_call(client, ApiCall("sendMessage", call.parameters | {"message_id": None}))
