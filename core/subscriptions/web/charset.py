"""From fetched bytes to text, whatever the server and the document claim."""

import codecs
import re

_DECLARED = re.compile(rb"""(?:<\?xml[^>]{0,200}?encoding|<meta[^>]{0,200}?charset)\s*=\s*["']?([\w.:-]+)""", re.I)
_MARKS = ((codecs.BOM_UTF8, "utf-8-sig"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))
# Sites name the small character set and use the large one.
_WIDER = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "big5hkscs",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
}
_NOT_CHARSETS = ("unicode-escape", "raw-unicode-escape", "utf-7", "idna", "punycode", "undefined")


def decode(body: bytes, charset: str = "") -> str:
    """The text of `body`. `charset` is what the server said."""
    for mark, name in _MARKS:
        if body.startswith(mark):
            return body.decode(name, "replace")
    declared = _DECLARED.search(body[:4096])
    claims = [name for claim in (charset, declared[1].decode() if declared else "") if (name := _codec(claim))]
    # Western sets accept any bytes and are many servers' default, so the other claim goes first.
    claims.sort(key=lambda name: name == "cp1252")
    for name in ("utf-8", *claims):
        text = body.decode(name, "replace")
        if text.count("\ufffd") * 50 <= len(text) - len(text.encode("ascii", "ignore")):
            return text
    return _guessed(body, claims)


def _codec(claim: str) -> str:
    try:
        name = codecs.lookup(claim.lower().removeprefix("x-")).name
        b"a".decode(name, "replace")
    except (LookupError, ValueError):
        return ""
    return "" if name in _NOT_CHARSETS else _WIDER.get(name, name)


def _guessed(body: bytes, claims: list[str]) -> str:
    text = body.decode("gb18030", "replace")
    # Real Chinese keeps to GB2312's common characters; other bytes read as GBK scatter over rare ones.
    unusual = text.encode("gb2312", "replace").count(b"?") - text.count("?")
    if unusual * 20 <= len(text) - len(text.encode("ascii", "ignore")):
        return text
    if claims:
        return body.decode(claims[0], "replace")
    from charset_normalizer import from_bytes

    best = from_bytes(body).best()
    return str(best) if best else body.decode("utf-8", "replace")
