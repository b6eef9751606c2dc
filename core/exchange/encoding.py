"""Which encoding a file was saved in: UTF-8, UTF-16, GB18030 or Windows-1252."""

import codecs
import re
from typing import IO

CHUNK = 1 << 18

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    ("\ufeff".encode("gb18030"), "gb18030"),
)


def detect(stream: IO[bytes]) -> str:
    """The codec for `stream`, judged by its mark or by the first stretch that is not ASCII."""
    sample = stream.read(CHUNK)
    for mark, codec in _MARKS:
        if sample.startswith(mark):
            return codec
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(len(sample) // 20, 3 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    while sample and sample.isascii():
        sample = stream.read(CHUNK)
    sample += stream.read(CHUNK)
    if _is_utf8(sample):
        return "utf-8"
    return "gb18030" if _is_chinese(sample) else "cp1252"


def _decode(sample: bytes, codec: str) -> str:
    # Not final: the sample may end in the middle of a character.
    return codecs.getincrementaldecoder(codec)("replace").decode(sample)


def _is_utf8(sample: bytes) -> bool:
    """A few damaged bytes do not make a UTF-8 file something else."""
    text = _decode(sample, "utf-8")
    bad = text.count("\ufffd") - sample.count("\ufffd".encode())
    if not bad:
        # A few Chinese characters can be valid UTF-8 by chance, but then spell letters that no alphabet uses together.
        odd = re.search("[\x80-\x9f\u0180-\u02ff\u0460-\u052f]", text) and not re.search("[^\x00-\u07ff]", text)
        in_words = re.search("[A-Za-z][^\x00-\x7f]|[^\x00-\x7f][A-Za-z]|[^\x00-\x7f]{4}", text)
        return not (odd and not in_words and _is_chinese(sample))
    return len(re.findall("[^\x00-\u07ff\ufffd]|[\xa0-\u017f]", text)) >= 3 * bad


def _is_chinese(sample: bytes) -> bool:
    """Accented letters also pair up into Chinese characters, but into rare ones, inside Latin words."""
    text = _decode(sample, "gb18030")
    score = -4 * text.count("\ufffd")
    for run in re.finditer("[^\x00-\x7f\ufffd]+", text):
        raw = run[0].encode("gb18030", "replace")
        in_word = re.search("[A-Za-z]", text[max(run.start() - 1, 0) : run.start()] + text[run.end() : run.end() + 1])
        if len(run[0]) > 2 or (len(raw) == 4 and raw[1:2].isdigit()):
            score += len(run[0])
        elif min(raw) < 0x80:
            score += -1 if in_word else len(run[0]) - 1
        else:
            score += len(run[0]) - (2 if in_word else 0)
    return score > 0
