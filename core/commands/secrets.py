"""Recognises command lines that may hold a secret, and so must stay out of any history."""

import re

from ..text.strings import fold

# A purge names what must leave no trace. An address can carry a password, or a key in its query or its path, and the
# settings for notifying and for the agent's command are made of such things.
_SECRET = re.compile(
    r"--pur|\bconfig\W+\S*(?:notify|url|command|token|secret|key\b|password)\S* \S"
    r"|^\W*(?:muse )?(?:token\b|telegram pair \S|sync (?!status|leave)\S)"
    r"|://\S*(?:[@?]|\b(?=[a-z]*\d)[a-z\d_]{20})|\b(?!https?:)[a-z]{2,20}://|^\W*(?:muse )?(?:subscribe|save) \S*[@?]"
)


def is_secret(line: str) -> bool:
    """Whether `line` may hold something that must not be written down."""
    return bool(_SECRET.search(fold(line)))


def strip_secrets(line: str) -> str:
    """`line` without the addresses that may hold a secret, or nothing if it may hold one elsewhere."""
    if not is_secret(line):
        return line
    rest = re.sub(r"(?<![!-~])[!-~]*://\S*", lambda address: "" if is_secret(address[0]) else address[0], line)
    return "" if is_secret(rest) else rest
