"""The bytes of a feed or page as text, in the encoding that chardet finds among those that are named for it."""

import codecs
import re

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_UNNAMED = ("gb18030", "big5", "cp1252")
# These accept almost any bytes, damaged UTF-8 included, and are many servers' default. Read as UTF-8 with the error
# handler below, both kinds of text come out right.
_WESTERN = ("ascii", "iso8859-1", "cp1252")
_ERROR_HANDLER = "muse.stray_bytes"
_END_OF_WIDE_CHARACTER = re.compile(rb"[\x80-\xbf]{2}")


def decode_document(body: bytes, charset: str) -> str:
    """`body` as text. `charset` is the server's. A damaged character costs only itself."""
    import chardet
    from bs4.dammit import EncodingDetector
    from chardet.registry import lookup_encoding

    claims = (EncodingDetector.find_declared_encoding(body, is_html=True) or "", charset)
    named = [name for claim in claims if (name := lookup_encoding(claim)) and name not in (*_WESTERN, *_UNICODE)]
    found = chardet.detect(
        body,
        max_bytes=len(body) + 1,
        include_encodings=[*_UNICODE, *(named or _UNNAMED)],
        no_match_encoding=next(iter(named), "utf-8"),
        compat_names=False,
    )["encoding"]
    return body.decode("utf-8" if found in (None, *_WESTERN) else found, _ERROR_HANDLER)


def _read_stray_bytes(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 as Windows-1252; as U+FFFD where they are the stump of a Chinese character."""
    assert isinstance(error, UnicodeDecodeError)
    data, start = error.object, error.start
    is_stump = error.encoding != "utf-8" or _END_OF_WIDE_CHARACTER.fullmatch(data, max(0, start - 2), start)
    return "\ufffd" if is_stump else data[start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_ERROR_HANDLER, _read_stray_bytes)
