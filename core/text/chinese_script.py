"""Traditional and Simplified Chinese: folding them into one, telling them apart, and converting between them."""

import re
from functools import cache
from typing import TYPE_CHECKING

from .han import has_han
from .package_data import read_package_file

if TYPE_CHECKING:
    from opencc_purepy import OpenCC

_FROM_HAN_ON = "[^\0-\u33ff]"  # unlike the ranges of Han, it compiles in under a millisecond
# Taiwan writes these where the mainland writes the second, but OpenCC's table of characters leaves them alone.
_TAIWAN_FORMS = str.maketrans("著妳牠", "着你它")
# In the table, yet also ordinary in Simplified text: 乾隆, 著名, 慰藉, 瞭望, the surname 於.
_IN_BOTH = frozenset("乾著藉瞭於夥徵")


def fold_script(text: str) -> str:
    """`text` with each Traditional character as its Simplified one, for comparing. Its length stays the same."""
    return text if text.isascii() or not re.search(_FROM_HAN_ON, text) else text.translate(_load_table())


def is_traditional(text: str) -> bool:
    """Whether `text` has more characters that only Traditional uses than characters that only Simplified uses."""
    if not has_han(text):
        return False
    table, simplified = _load_table(), _load_simplified_only()
    traditional = sum(ord(char) in table and char not in _IN_BOTH for char in text)
    return traditional > sum(char in simplified for char in text)


def to_traditional(text: str) -> str:
    """`text` for a reader of Traditional, in Taiwan's forms. The first call takes a tenth of a second or more."""
    return _open_converter("s2tw").convert(text).replace("臺", "台") if has_han(text) else text


def to_simplified(text: str) -> str:
    """`text` for a reader of Simplified. To compare texts, use `fold` or `fold_script`, which load far less."""
    return _open_converter("tw2s").convert(text) if has_han(text) else text


@cache
def _open_converter(config: str) -> "OpenCC":
    from opencc_purepy import OpenCC

    return OpenCC(config)


def _read_dictionary(name: str) -> list[str]:
    """The lines of one of OpenCC's dictionaries. Importing the library would load every phrase as well."""
    lines = read_package_file("opencc_purepy", "dicts", name).splitlines()
    return [line for line in lines if line[1:2] == "\t"]


@cache
def _load_table() -> dict[int, int]:
    table = {ord(line[0]): ord(line[2]) for line in _read_dictionary("TSCharacters.txt") if line[0] != line[2]}
    table |= _TAIWAN_FORMS
    return {char: table.get(simplified, simplified) for char, simplified in table.items()}


@cache
def _load_simplified_only() -> frozenset[str]:
    return frozenset(line[0] for line in _read_dictionary("STCharacters.txt") if line[0] not in line[2:])
