"""Reading the flags of `edit` as the arguments of a service."""

import re
from typing import Any

from ..errors import MuseError
from ..text.strings import split_commas


def parse_edit_flags(changes: dict[str, list[str]]) -> dict[str, Any]:
    """The flags of `edit` as a service's arguments: the last value of each, and every tag and source."""
    names = {"rationale": "why", "goal_id": "goal", "tag": "tags", "source": "sources", "by": "deadline"}
    values: dict[str, Any] = {}
    for flag, given in changes.items():
        name = names.get(flag, flag)
        if name == "tags":
            given = split_commas(given)
        if name in ("tags", "sources"):
            values[name] = [*values.get(name, ()), *given]
        elif name == "progress" and given[-1].strip().lower() in ("", "auto"):
            values[name] = "auto"
        elif name in ("progress", "days", "position"):
            if not re.fullmatch(r"\d{1,9}%?", given[-1]):
                raise MuseError(f"--{name} takes a whole number, such as `--{name} 30`.")
            values[name] = int(given[-1].rstrip("%"))
        else:
            values[name] = given[-1]
    return values


def parse_yes_no(value: str) -> bool:
    """The value of a flag such as `--lunar yes`."""
    return value.strip().lower() not in ("", "no", "false", "off", "0")
