"""ChatLab's interchange format, as JSON or JSON lines."""

import json
from collections.abc import Iterator
from typing import Any

from ..format import Fit
from ..nested import walk_json
from ..source import Source
from ..values import fields, has_keys, string
from .chat import Reading, chat_format

_SPOKEN = (0, 25)
_NOTICES = (22, 80, 81)
_PARTS = {"meta": "meta", "members.item": "member", "messages.item": "message"}


def recognise(source: Source) -> Fit:
    """The `chatlab` key that opens both forms."""
    return Fit.SURE if has_keys(source, "chatlab") else Fit.NO


def _parts(reading: Reading) -> Iterator[tuple[str, dict[str, Any], str]]:
    """Each part's kind, fields and place."""
    if not has_keys(reading.source, "_type"):
        for count, (path, value) in enumerate(walk_json(reading.source, "members.item", "messages.item")):
            yield _PARTS.get(path, ""), fields(value), f"entry {count}"
        return
    for number, line in enumerate(reading.source.lines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        try:
            # Only a line with many brackets can be too deep, and only one with escapes can hold half an emoji.
            risky = line.count("{") + line.count("[") > 50 or "\\ud" in line or "\\uD" in line
            record = fields(Source.of_text(line, reading.source.name).json() if risky else json.loads(line))
        except ValueError:
            reading.skip(f"line {number}", "it is not JSON")
            continue
        kind = string(record.get("_type"))
        yield ("meta", fields(record.get("meta")), "") if kind == "header" else (kind, record, f"line {number}")


def read(reading: Reading) -> None:
    """Count the messages. The file names its owner only sometimes."""
    chat, members = reading.chat("wechat"), list[str]()
    for kind, record, where in _parts(reading):
        if kind == "message":
            code, sender = record.get("type", 0), string(record.get("sender"))
            if code in _NOTICES:
                continue
            if (at := reading.times.read(record.get("timestamp"))) is None or not sender:
                reading.skip(where, "it has no date or no sender")
                continue
            if sender not in chat.names:
                chat.names[sender] = string(record.get("accountName"))
            chat.add(sender, at, string(record.get("content")) if code in _SPOKEN else "")
        elif kind == "member":
            members.append(name := string(record.get("accountName")))
            chat.names[string(record.get("platformId"))] = name
        elif kind == "meta":
            platform = string(record.get("platform")).lower()[:40]
            chat.app = "wechat" if platform in ("", "weixin") else platform
            chat.name = string(record.get("name"))
            chat.group = {"group": True, "private": False}.get(string(record.get("type")))
            if owner := string(record.get("ownerId")):
                chat.mine = {owner}
    chat.members = tuple(members)


FORMAT = chat_format("chatlab", "ChatLab file", recognise, read)
