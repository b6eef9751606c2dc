"""JSON and XML from a source, within the nesting limit."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from itertools import accumulate
from typing import TYPE_CHECKING, Any, cast

import msgspec

from .. import limits
from ..errors import MuseError
from .source import ImportSource

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

CONTAINER_START = object()
"""What `walk_json` gives where an array or object begins."""

_NON_SPACE = re.compile(r"\S")
_NEXT_OBJECT = re.compile(r'\s*,\s*(\{\s*"\w+")')
_RUN_CHARS = 32_000
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_NOT_STRUCTURE = bytes(byte for byte in range(256) if byte not in b'"[]{}')
_STEP = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}


def _too_deep_error(name: str) -> MuseError:
    return MuseError(f"{name} is nested more than {limits.NESTING} deep, which no real export is. Check the file.")


def _damaged_error(name: str, kind: str, error: Exception) -> MuseError:
    cause = (str(error).splitlines() or ["unreadable"])[0][:120].rstrip(".")
    return MuseError(f"{name} is damaged or cut short as {kind} ({cause}). Export it again.")


def _read_within_depth(source: ImportSource) -> Iterator[str]:
    """The text of `source`, refused as soon as its brackets go too deep."""
    depth, carried = 0, b""
    for chunk in source.chunks():
        plain = carried + chunk.encode(errors="replace")
        if b"\\" in plain:
            plain = plain.replace(b"\\\\", b"").replace(b'\\"', b"")
        # Dropping empty strings first leaves very few pieces to split.
        pieces = plain.translate(None, _NOT_STRUCTURE).replace(b'""', b"").split(b'"')
        carried = (b"" if len(pieces) % 2 else b'"') + (b"\\" if plain.endswith(b"\\") else b"")
        depths = list(accumulate(map(_STEP.__getitem__, b"".join(pieces[::2])), initial=depth))
        if max(depths) > limits.NESTING:
            raise _too_deep_error(source.name)
        depth = depths[-1]
        yield chunk


class _JsonCursor:
    """Steps through the outer levels of a JSON text, and leaves each inner value to the standard library's parser."""

    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks = chunks
        self._decode = json.JSONDecoder(strict=False).raw_decode
        self._text, self._at, self._line = "", 0, 1
        self._tried_until = 0

    def _read_more(self) -> bool:
        """At least double what is held, so that a long value is not parsed again for every chunk."""
        rest = self._text[self._at :]
        more, size = list[str](), 0
        while size <= len(rest) and (chunk := next(self._chunks, "")):
            more.append(chunk)
            size += len(chunk)
        if more:
            self._line += self._text.count("\n", 0, self._at)
            self._text, self._at, self._tried_until = "".join([rest, *more]), 0, 0
        return bool(more)

    def _syntax_error(self, what: str, at: int) -> ValueError:
        return ValueError(f"{what}, line {self._line + self._text.count(chr(10), 0, at)}")

    def peek(self) -> str:
        """The next character that is not a space; empty at the end."""
        while not (found := _NON_SPACE.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_more():
                return ""
        self._at = found.start()
        return found[0]

    def _expect(self, allowed: str) -> str:
        char = self.peek()
        if not char or char not in allowed:
            raise self._syntax_error(f"Expecting {' or '.join(allowed)}", self._at)
        self._at += 1
        return char

    def read_value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self._decode(self._text, self._at)
            except json.JSONDecodeError as error:
                if not self._read_more():
                    raise self._syntax_error(error.msg, error.pos) from None
                continue
            # A number at the very end may go on in the next chunk.
            if end + 2 < len(self._text) or not self._read_more():
                break
        # Half of an emoji, which JavaScript exporters write, is not text that can be stored.
        if _SURROGATE.search(self._text, self._at, end):
            value = json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
        self._at = end
        return value

    def _read_run(self) -> list[Any]:
        """The objects that follow an array's item, many in one call. Empty where they must be read one by one.

        The run ends where the text that leads to the next object comes again. If that guess is wrong, or the JSON is
        not strict, the run does not decode.
        """
        if self._at < self._tried_until or not (lead := _NEXT_OBJECT.match(self._text, self._at)):
            return []
        self._tried_until = self._at + _RUN_CHARS
        end = self._text.rfind(lead[0], lead.end(), self._tried_until)
        if end < 0:
            return []
        try:
            values = msgspec.json.decode(f"[{self._text[lead.start(1) : end]}]")
        except (ValueError, msgspec.DecodeError):
            return []
        self._at = self._tried_until = end
        return values

    def walk(self, path: str, opened: Collection[str]) -> Iterator[tuple[str, list[Any]]]:
        """Each path, with one or several values that follow each other there."""
        if path not in opened or self.peek() not in ("[", "{"):
            yield path, [self.read_value()]
            return
        closing = "]" if self._expect("[{") == "[" else "}"
        prefix = f"{path}." if path else ""
        inner = f"{prefix}item"
        yield path, [CONTAINER_START]
        while self.peek() != closing:
            if closing == "}":
                inner = f"{prefix}{self.read_value()}"
                self._expect(":")
            if inner in opened:
                yield from self.walk(inner, opened)
            else:
                yield inner, [self.read_value()]
                if closing == "]":
                    yield inner, self._read_run()
            if self._expect("," + closing) == closing:
                return
        self._expect(closing)


def walk_json(source: ImportSource, *prefixes: str) -> Iterator[tuple[str, Any]]:
    """Each value with its path, such as `messages.item`, holding only a few in memory at a time.

    The arrays and objects above `prefixes` are entered: each gives `CONTAINER_START`, then its parts.
    """
    paths = [prefix.split(".") for prefix in prefixes if prefix]
    opened = {".".join(path[:depth]) for path in paths for depth in range(len(path))}
    cursor = _JsonCursor(_read_within_depth(source))
    try:
        while cursor.peek():
            for path, values in cursor.walk("", opened):
                for value in values:
                    yield path, value
    except (ValueError, RecursionError) as error:
        raise _damaged_error(source.name, "JSON", error) from None


def iter_json(source: ImportSource, prefix: str) -> Iterator[Any]:
    """The values at a dotted `prefix`, one at a time: `item` for an array, the empty string for JSON lines."""
    return (value for path, value in walk_json(source, prefix) if path == prefix)


def load_json(source: ImportSource) -> Any:
    """The one JSON value in `source`."""
    cursor = _JsonCursor(iter(["".join(_read_within_depth(source))]))
    try:
        value = cursor.read_value()
        if cursor.peek():
            raise ValueError("More follows its end")
    except ValueError as error:
        raise _damaged_error(source.name, "JSON", error) from None
    return value


def load_xml(source: ImportSource, repair: Callable[[str], str] = str) -> "Element":
    """The root of the XML in `source`, whose text first goes through `repair`."""
    from xml.etree.ElementTree import ParseError

    from defusedxml import ElementTree

    # The text is already decoded, so a declared encoding no longer applies.
    text = re.sub(r"\A\s*<\?xml[^>]*>", "", repair(source.text()))
    text = re.sub(r"&(?!#?\w+;)", "&amp;", text) if "<![CDATA[" not in text else text
    try:
        root = cast("Element", cast(Any, ElementTree).fromstring(text))
    except (ParseError, ValueError) as error:
        raise _damaged_error(source.name, "XML", error) from None
    level = [root]
    for _ in range(limits.NESTING):
        level = [child for parent in level for child in parent]
    if level:
        raise _too_deep_error(source.name)
    return root
