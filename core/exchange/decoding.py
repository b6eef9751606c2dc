"""Bytes to text, in the encoding that chardet finds."""

import io
import re
from typing import IO

# With every code page to choose from, chardet misreads short lists of names far more often.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5", "cp1252")
_BLOCK_BYTES = 1 << 16
_WORD = re.compile(rb"[0-9@-\xff]+")  # digits and ASCII letters also occur inside GB18030 and Big5 characters
_PADDING = re.compile(rb"\0{4,}")


def detect_encoding(stream: IO[bytes]) -> str:
    """The name of the codec for `stream`; UTF-8 for ASCII and for bytes that are not text."""
    import chardet

    found = chardet.detect(
        _read_sample(stream), include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False
    )
    return found["encoding"] or "utf-8"


def decode_bytes(data: bytes) -> str:
    """`data` as text, with U+FFFD for any damaged character."""
    return data.decode(detect_encoding(io.BytesIO(data)), "replace")


def _read_sample(stream: IO[bytes]) -> bytes:
    """The first distinct words that are not ASCII: chardet scores only the start of its input, ASCII included."""
    while block := stream.read(_BLOCK_BYTES):
        if b"\0" in _PADDING.sub(b"", block):
            return block  # UTF-16 and UTF-32 cannot be split into words byte by byte
        if not block.isascii():
            words = _WORD.findall(block + stream.read(_BLOCK_BYTES))
            return b" ".join(dict.fromkeys(word for word in words if not word.isascii()))
    return b""
