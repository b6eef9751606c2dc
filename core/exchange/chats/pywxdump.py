"""PyWxDump's CSV files, with names from the users.json beside them."""

from ...errors import MuseError
from ..format import Confidence
from ..json_values import as_object, as_string
from ..json_xml import load_json
from ..sheet import Spreadsheet
from ..source import ImportSource
from ..wechat_ids import is_room, is_service
from .chat import ChatFile
from .fields import ME, is_yes, read_timed_rows
from .format import chat_format
from .placeholders import STICKER


def _find_sheet(source: ImportSource) -> Spreadsheet | None:
    return Spreadsheet.find_with_headings(source, "type_name", "is_sender", "talker", "room_name", "CreateTime")


def recognise(source: ImportSource) -> Confidence:
    """Recognise its header row."""
    return Confidence.SURE if _find_sheet(source) else Confidence.NO


def read(file: ChatFile) -> None:
    """Count the messages. `room_name` is the chat's id, in a private chat too."""
    titles = ("type_name", "is_sender", "talker", "room_name", "msg")
    for at, (kind, mine, talker, room, text) in read_timed_rows(file, _find_sheet(file.source), "CreateTime", *titles):
        if "系统" in kind or kind in ("拍一拍", "撤回消息", "消息撤回", "system"):
            continue
        chat = file.chat("wechat", room)
        chat.add(
            ME if is_yes(mine) else talker,
            at,
            text if kind in ("文本", "text", "引用回复", "带有引用的文本消息") else STICKER * ("表情" in kind),
        )
    users = _read_user_names(file.source)
    for room, chat in file.chats.items():
        chat.account, chat.mine = room, {ME}
        chat.group = is_room(room) or is_service(room) or None
        chat.name = users.get(room, "") or ("" if chat.senders.keys() - {ME} else room)
        chat.names = {sender: users.get(sender, "") for sender in chat.senders}


def _read_user_names(source: ImportSource) -> dict[str, str]:
    try:
        users = as_object(load_json(sibling)) if (sibling := source.find_sibling("users.json")) else {}
    except MuseError:
        # Names are optional: the ids serve in their place.
        return {}
    names = ("remark", "nickname", "account")
    return {
        key: next(filter(None, (as_string(as_object(user).get(n)) for n in names)), "") for key, user in users.items()
    }


FORMAT = chat_format("pywxdump", "PyWxDump export", recognise, read)
