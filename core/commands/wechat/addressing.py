"""Finding the person that a typed `note` or `draft` line is for."""

from typing import NamedTuple

from ...companion import Companion
from ...errors import MissingArgumentError
from ...people.addressing import split_line
from ...text.han import has_han
from ...text.strings import one_line
from ..declaration import option, switch

NEW = switch("new", help="Start a new person, though the name is close to somebody's")
NOTE = option("note", help="Also keep this as a fact about them")
_LONGEST_HAN_NAME = 4


class Recipient(NamedTuple):
    """A person's name, the text for them, and a remark for the answer if the person is new or the split is doubtful."""

    name: str
    text: str
    remark: str


def resolve_recipient(muse: Companion, name: str, line: str, *, new: bool, usage: str) -> Recipient:
    """Split `line` into person and text. `name` is given where it was quoted, or comes from a form or a proposal."""
    if not (name.strip() or line.strip()):
        raise MissingArgumentError("NAME is missing.", usage=usage)
    roster = muse.people.roster
    if not roster.names.find_exact(name):
        name = name.rstrip(":：") or name
    found, text = muse.people.split_name(line, name=name, new=new)
    if not (roster.by_name(found) if new else roster.find_exact(found)):
        return Recipient(found, text, "a new person")
    # An existing name always wins, so say when the line looks as if it meant a longer one.
    other, rest = split_line(line, roster.names, new=True)
    looks_like_name = len(other) <= _LONGEST_HAN_NAME if has_han(other) else " " in other and other.istitle()
    doubtful = not name and rest and len(other) > len(found) and looks_like_name
    return Recipient(found, text, f"for a new “{one_line(other, 40)}”, undo and add --new" if doubtful else "")


def describe_new_people(muse: Companion, count_before: int) -> str:
    """A remark that names the people whom a change has started, now that there are more than `count_before`."""
    if len(muse.people) == count_before:
        return ""
    names = [one_line(person.name, 40) for person in list(muse.people.roster.people.all())[count_before:]]
    return f"{', '.join(names)} {'is a new person' if len(names) == 1 else 'are new people'}"
