"""Telegram Desktop's result.json, of one chat or a whole account."""

from typing import Any, cast

from ..format import Confidence
from ..json_values import as_object, as_string, has_keys
from ..json_xml import CONTAINER_START, walk_json
from ..source import ImportSource
from .chat import Chat, ChatFile
from .fields import normalize_code
from .format import chat_format
from .placeholders import CALL, STICKER

_CHATS = ("", "chats.list.item", "left_chats.list.item")
_MESSAGES = ("messages.item", "chats.list.item.messages.item", "left_chats.list.item.messages.item")


def recognise(source: ImportSource) -> Confidence:
    """Recognise Telegram's key names, which a long list of contacts may push far down."""
    marks = (("messages", "from_id"), ("messages", "date_unixtime"), ("personal_information",), ("about", "list"))
    empty_chat = has_keys(source, "messages", "type", "id") and '"personal_chat"' in source.head
    return Confidence.SURE if empty_chat or any(has_keys(source, *keys) for keys in marks) else Confidence.NO


def read(file: ChatFile) -> None:
    """Count each chat's messages. Only a personal chat is with a person."""
    chat, me, count = file.chat("telegram"), "", 0
    for path, value in walk_json(file.source, *_MESSAGES):
        if path in _MESSAGES:
            count += 1
            _add_message(file, chat, as_object(value), count)
            continue
        parent, _, key = path.rpartition(".")
        if value is CONTAINER_START:
            if path and path in _CHATS:
                chat = file.chat("telegram", str(len(file.chats)))
        elif path == "personal_information":
            me = as_string(as_object(value).get("user_id"))
        elif parent in _CHATS and key == "name":
            chat.name = as_string(value)
        elif parent in _CHATS and key == "id":
            chat.account = f"user{as_string(value)}"
        elif parent in _CHATS and key == "type":
            chat.group = normalize_code(as_string(value)) != "personal_chat"
    for chat in file.chats.values():
        if me:
            chat.mine = {f"user{me}"}
        elif chat.account:
            chat.mine = chat.senders.keys() - {chat.account}
        chat.anonymous = not chat.name and not chat.names.get(chat.account)
        # Login codes arrive in a personal chat from Telegram itself.
        chat.group = chat.group or chat.account == "user777000" or None


def _add_message(file: ChatFile, chat: Chat, message: dict[str, Any], count: int) -> None:
    kind = message.get("type")
    # A call that was missed or declined has no duration.
    if "action" in message and message["action"] == "phone_call" and message.get("duration_seconds"):
        message = message | {"from": message.get("actor"), "from_id": message.get("actor_id"), "text": CALL}
    elif kind != "message" and normalize_code(as_string(kind)) not in ("message", ""):
        return
    at = file.times.parse(message.get("date_unixtime") or message.get("date"))
    name = message.get("from")
    sender = as_string(message.get("from_id") or name)
    if at is None or not sender:
        file.skip(f"message {count}", "it has no date or no sender")
        return
    if sender.isdecimal():
        sender = f"user{sender}"
    if not name or chat.names.get(sender) != name:
        chat.names[sender] = as_string(name) or chat.names.get(sender, "")
    text = "" if "forwarded_from" in message else message.get("text")
    if message.get("media_type") == "sticker":
        text = STICKER
    chat.add(sender, at, text if isinstance(text, str) else _join_text(text))


def _join_text(text: object) -> str:
    """A text with links or styles is a list of its parts."""
    if not isinstance(text, list):
        return as_string(text)
    return "".join(as_string(part) or as_string(as_object(part).get("text")) for part in cast("list[object]", text))


FORMAT = chat_format("telegram", "Telegram Desktop export", recognise, read, "result.json")
