"""Telling whether texts are in English, Simplified Chinese or Traditional Chinese."""

import re
from collections.abc import Iterable
from typing import Literal

from .chinese_script import is_traditional
from .han import HAN

Language = Literal["en", "zh-Hans", "zh-Hant"]

_SAMPLE_CHARS = 400


def detect_language(texts: Iterable[str]) -> Language | None:
    """The language of most of `texts`; None for a tie. Any language but Chinese counts as English."""
    plain = [re.sub(r"\[\w{1,12}\]|https?://\S+", "", text[:_SAMPLE_CHARS]) for text in texts]
    worded = [text for text in plain if re.search(r"[^\W\d_]", text)]
    chinese = list(filter(_is_chinese, worded))
    if 2 * len(chinese) == len(worded):
        return None
    if 2 * len(chinese) < len(worded):
        return "en"
    return "zh-Hant" if is_traditional("".join(chinese)) else "zh-Hans"


def _is_chinese(text: str) -> bool:
    if re.search("[\u3040-\u30ff]", text):  # kana: Japanese shares the characters
        return False
    return len(re.findall(f"[{HAN}]", text)) >= max(1, len(re.findall("[A-Za-z]+", text)))
