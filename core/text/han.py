"""Recognising Chinese (Han) characters."""

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
"""The ranges of Han characters in rising order, to put inside a regular expression's character class."""

_RANGES = tuple(zip(HAN[::3], HAN[2::3], strict=True))


def is_han(char: str) -> bool:
    """Whether `char` is a Chinese character."""
    for first, last in _RANGES:
        if char <= last:
            return first <= char
    return False


def has_han(text: str) -> bool:
    """Whether `text` holds any Chinese character."""
    return not text.isascii() and any(map(is_han, text))
