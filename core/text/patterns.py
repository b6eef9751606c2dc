"""Ruling out a regular expression without compiling it. A command that reads a sentence would compile a hundred."""

import re
from collections import Counter

_TOKEN = re.compile(
    r"((?:[^][\\(){}|?*+.^$](?![?*{]))+)"  # literal characters, none of them optional
    r"|\[(?!\^)([^][\\-]+)](?![?*{])"  # a class that lists its characters, and is not optional
    r"|\(\?P=\w+\)"  # a named group's text again
    r"|(\((?:\?(?:[:>]|<?[=!]|P<\w+>)?)?|\||\)(?:[?*]|\{[0,][0-9,]*})?)"  # a group's start, a bar, or a group's end
    r"|\\(?:[xuU][0-9a-fA-F]+|[0-9]+|N\{[^}]*\}|.)|\[\^?]?(?:\\.|[^]\\])*]|\{[0-9,]*}|.",
    re.DOTALL,
)
_MOST_CHECKS = 10
"""A check takes about a twentieth of the time to compile, so a process that stays open soon does better without."""

_checks = Counter[str]()


def is_worth_trying(pattern: str, text: str) -> bool:
    """False only if `pattern`, with no flag but `re.ASCII`, cannot match in `text`."""
    if _checks[pattern] >= _MOST_CHECKS:
        return True
    found = has_required_literals(pattern, text)
    _checks[pattern] += _MOST_CHECKS if found else 1
    return found


def has_required_literals(pattern: str, text: str) -> bool:
    """Whether `text` holds, in any order, the literal characters of some way through `pattern`."""
    outer: list[tuple[bool, bool, bool]] = []
    earlier_branch, this_branch = False, True
    for literal, listed, mark in _TOKEN.findall(pattern):
        if literal:
            this_branch = this_branch and literal in text
        elif listed:
            this_branch = this_branch and not set(listed).isdisjoint(text)
        elif mark == "|":
            earlier_branch, this_branch = earlier_branch or this_branch, True
        elif mark == "(?":  # flags, a condition or a comment
            return True
        elif mark.startswith("("):
            outer.append((earlier_branch, this_branch, mark.endswith("!")))
            earlier_branch, this_branch = False, True
        elif mark:
            is_met = earlier_branch or this_branch or mark != ")"
            earlier_branch, this_branch, is_negated = outer.pop()
            this_branch = this_branch and (is_met or is_negated)
    return earlier_branch or this_branch
