"""The JSON of a call, held to the limits on size and nesting before anything reads it."""

import json
from typing import Any

from .. import limits
from ..errors import UsageError

_TOO_DEEP = f"The call nests deeper than the limit of {limits.NESTING} levels. Send flat arguments."


def parse(text: str) -> Any:
    """The value that `text` spells in JSON."""
    check_size(len(text))
    try:
        # Models often leave a real line break inside a string.
        value = json.loads(text, strict=False)
    except RecursionError:
        raise UsageError(_TOO_DEEP) from None
    except ValueError as error:
        raise UsageError(f'The arguments are not JSON ({error}). Send an object, like {{"name": "value"}}.') from None
    _check_nesting(value)
    return value


def decode_embedded_json(value: Any) -> Any:
    """The list or object that `value` holds as a string of JSON; any other value as it is."""
    if isinstance(value, str) and value.lstrip()[:1] in ("[", "{"):
        try:
            inner = json.loads(value, strict=False)
        except RecursionError:
            raise UsageError(_TOO_DEEP) from None
        except ValueError:
            return value
        check_limits(inner)
        return inner
    return value


def check_limits(value: Any) -> None:
    """Refuse a call that is too deep, too large, or not Unicode."""
    _check_nesting(value)
    try:
        check_size(len(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()))
    except UnicodeEncodeError:
        raise UsageError("The call holds half of a surrogate pair. Send whole characters.") from None


def check_size(size: int) -> None:
    """Refuse a call of more bytes than the limit."""
    if size > limits.CALL_BYTES:
        raise UsageError(f"The call is larger than the limit of {limits.CALL_BYTES // 10**6} MB. Send less text.")


def _check_nesting(value: Any) -> None:
    if limits.nests_too_deep(value):
        raise UsageError(_TOO_DEEP)
