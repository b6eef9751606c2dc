"""Telegram Desktop's result.json, of one chat or a whole account."""

from typing import Any, cast

from ..format import Fit
from ..nested import OPENS, walk_json
from ..source import Source
from ..values import fields, has_keys, string
from .chat import Chat, Reading, chat_format
from .fields import code

_CHATS = ("", "chats.list.item", "left_chats.list.item")
_MESSAGES = ("messages.item", "chats.list.item.messages.item", "left_chats.list.item.messages.item")


def recognise(source: Source) -> Fit:
    """Telegram's own key names, which a long list of contacts may push far down."""
    marks = (("messages", "from_id"), ("messages", "date_unixtime"), ("personal_information",), ("about", "list"))
    empty_chat = has_keys(source, "messages", "type", "id") and '"personal_chat"' in source.head
    return Fit.SURE if empty_chat or any(has_keys(source, *keys) for keys in marks) else Fit.NO


def read(reading: Reading) -> None:
    """Count each chat's messages. Only a personal chat is with a person."""
    chat, me, count = reading.chat("telegram"), "", 0
    for path, value in walk_json(reading.source, *_MESSAGES):
        if path in _MESSAGES:
            count += 1
            _take(reading, chat, fields(value), count)
            continue
        parent, _, key = path.rpartition(".")
        if value is OPENS:
            if path and path in _CHATS:
                chat = reading.chat("telegram", str(len(reading.chats)))
        elif path == "personal_information":
            me = string(fields(value).get("user_id"))
        elif parent in _CHATS and key == "name":
            chat.name = string(value)
        elif parent in _CHATS and key == "id":
            chat.account = f"user{string(value)}"
        elif parent in _CHATS and key == "type":
            chat.group = code(string(value)) != "personal_chat"
    for chat in reading.chats.values():
        if me:
            chat.mine = {f"user{me}"}
        elif chat.account:
            chat.mine = chat.senders.keys() - {chat.account}
        chat.anonymous = not chat.name and not chat.names.get(chat.account)
        # Login codes arrive in a personal chat from Telegram itself.
        chat.group = chat.group or chat.account == "user777000" or None


def _take(reading: Reading, chat: Chat, message: dict[str, Any], count: int) -> None:
    if code(string(message.get("type"))) not in ("message", ""):
        return
    at = reading.times.read(message.get("date_unixtime") or message.get("date"))
    sender = string(message.get("from_id") or message.get("from"))
    if at is None or not sender:
        reading.skip(f"message {count}", "it has no date or no sender")
        return
    if sender.isdecimal():
        sender = f"user{sender}"
    chat.names[sender] = string(message.get("from")) or chat.names.get(sender, "")
    text = "" if "forwarded_from" in message else message.get("text")
    if isinstance(text, list):
        text = "".join(string(part) or string(fields(part).get("text")) for part in cast("list[object]", text))
    chat.add(sender, at, string(text))


FORMAT = chat_format("telegram", "Telegram Desktop export", recognise, read, "result.json")
