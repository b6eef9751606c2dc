"""PyWxDump's CSV files, with names from the users.json beside them."""

from ...errors import MuseError
from ..format import Fit
from ..sheet import Sheet
from ..source import Source
from ..values import fields, string
from ..wechat_ids import is_room, is_service
from .chat import Reading, chat_format
from .fields import ME, is_yes, timed_rows


def _sheet(source: Source) -> Sheet | None:
    return Sheet.having(source, "type_name", "is_sender", "talker", "room_name", "CreateTime")


def recognise(source: Source) -> Fit:
    """Its header row."""
    return Fit.SURE if _sheet(source) else Fit.NO


def read(reading: Reading) -> None:
    """Count the messages. `room_name` is the chat's id, in a private chat too."""
    titles = ("type_name", "is_sender", "talker", "room_name", "msg")
    for at, (kind, mine, talker, room, text) in timed_rows(reading, _sheet(reading.source), "CreateTime", *titles):
        if "系统" in kind or kind in ("拍一拍", "撤回消息", "消息撤回", "system"):
            continue
        chat = reading.chat("wechat", room)
        chat.add(
            ME if is_yes(mine) else talker,
            at,
            text if kind in ("文本", "text", "引用回复", "带有引用的文本消息") else "",
        )
    users = _users(reading.source)
    for room, chat in reading.chats.items():
        chat.account, chat.mine = room, {ME}
        chat.group = is_room(room) or is_service(room) or None
        chat.name = users.get(room, "") or ("" if chat.senders.keys() - {ME} else room)
        chat.names = {sender: users.get(sender, "") for sender in chat.senders}


def _users(source: Source) -> dict[str, str]:
    try:
        users = fields(beside.json()) if (beside := source.beside("users.json")) else {}
    except MuseError:
        # The names are a courtesy: the ids will do.
        return {}
    names = ("remark", "nickname", "account")
    return {key: next(filter(None, (string(fields(user).get(n)) for n in names)), "") for key, user in users.items()}


FORMAT = chat_format("pywxdump", "PyWxDump export", recognise, read)
