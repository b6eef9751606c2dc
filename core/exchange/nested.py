"""JSON and XML from a source, within the nesting limit."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import TYPE_CHECKING, Any, cast

from .. import limits
from ..errors import MuseError
from .source import Source

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_NOT_STRUCTURE = bytes(byte for byte in range(256) if byte not in b'"[]{}')
_STEP = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}


def _too_deep(name: str) -> MuseError:
    return MuseError(f"{name} is nested more than {limits.NESTING} deep, which no real export is. Check the file.")


def _damaged(name: str, kind: str, error: Exception) -> MuseError:
    cause = (str(error).splitlines() or ["unreadable"])[0][:120].rstrip(".")
    return MuseError(f"{name} is damaged or cut short as {kind} ({cause}). Export it again.")


class _CheckedJson:
    """A source as UTF-8 bytes, refused as soon as its brackets go too deep."""

    def __init__(self, source: Source) -> None:
        self._name = source.name
        self._chunks = source.chunks()
        self._depth = 0
        self._carried = b""

    def read(self, size: int = -1) -> bytes:
        data = next(self._chunks, "").encode(errors="replace") if size else b""
        plain = (self._carried + data).replace(b"\\\\", b"").replace(b'\\"', b"")
        # Dropping empty strings first leaves very few pieces to split.
        pieces = plain.translate(None, _NOT_STRUCTURE).replace(b'""', b"").split(b'"')
        self._carried = (b"" if len(pieces) % 2 else b'"') + (b"\\" if plain.endswith(b"\\") else b"")
        depths = list(accumulate(map(_STEP.__getitem__, b"".join(pieces[::2])), initial=self._depth))
        if max(depths) > limits.NESTING:
            raise _too_deep(self._name)
        self._depth = depths[-1]
        return data


def load_json(source: Source) -> Any:
    """The one JSON value in `source`."""
    data = b"".join(iter(_CheckedJson(source).read, b""))
    # Half of an emoji, which JavaScript exporters write, is not text that can be stored.
    halves = re.search(rb"\\u[dD][89a-fA-F]", data)
    try:
        value = json.loads(data, strict=False)
        return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace")) if halves else value
    except ValueError as error:
        raise _damaged(source.name, "JSON", error) from None


def stream_json(source: Source, prefix: str, how: str = "items") -> Iterator[Any]:
    """What ijson's function `how` (items, kvitems or parse) finds under `prefix`."""
    import ijson

    parser = cast(Any, ijson)
    where = () if how == "parse" else (prefix,)
    try:
        yield from getattr(parser, how)(_CheckedJson(source), *where, multiple_values=True)
    except (parser.JSONError, ValueError, ArithmeticError) as error:
        raise _damaged(source.name, "JSON", error) from None


def load_xml(source: Source) -> "Element":
    """The root of the XML in `source`."""
    from xml.etree.ElementTree import ParseError

    from defusedxml import ElementTree

    # The text is already decoded, so a declared encoding no longer applies.
    text = re.sub(r"\A\s*<\?xml[^>]*>", "", source.text())
    text = re.sub(r"&(?!#?\w+;)", "&amp;", text) if "<![CDATA[" not in text else text
    try:
        root = cast("Element", cast(Any, ElementTree).fromstring(text))
    except (ParseError, ValueError) as error:
        raise _damaged(source.name, "XML", error) from None
    level = [root]
    for _ in range(limits.NESTING):
        level = [child for parent in level for child in parent]
    if level:
        raise _too_deep(source.name)
    return root
