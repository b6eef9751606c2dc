"""Values in other programs' JSON, which may be null, missing or of another type than promised."""

import re
from typing import Any, cast

from .source import ImportSource


def as_object(value: object) -> dict[str, Any]:
    """`value` if it is an object, and otherwise an empty one."""
    return cast("dict[str, Any]", value) if isinstance(value, dict) else {}


def as_string(value: object) -> str:
    """`value` as text, if it is text or a whole number."""
    if isinstance(value, str):
        return value
    return str(int(value)) if isinstance(value, int) or (isinstance(value, float) and value.is_integer()) else ""


def has_keys(source: ImportSource, *keys: str) -> bool:
    """Whether `source` opens as JSON and has all `keys` near its start."""
    head = source.head
    return head.lstrip()[:1] in ("{", "[", "#") and all(re.search(rf'(?<!\\)"{key}"\s*:', head) for key in keys)
