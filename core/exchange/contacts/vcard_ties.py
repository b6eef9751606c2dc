"""Reading the relations and anniversaries of a vCard, which each program writes in its own way."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from ...people.birthday_parser import parse_yearly_date
from .card import CardDate, CardRelation

_DATES = r"X-ABDATE|X-MUSE-DATE|(?:X-(?:MS-|EVOLUTION-|KADDRESSBOOK-X-)?)?ANNIVERSARY"
_ROLES = r"X-(?:MS-|EVOLUTION-)?(SPOUSE|MANAGER|ASSISTANT|CHILD)"
TIE_PROPERTY = re.compile(rf"{_DATES}|{_ROLES}|X-ABRELATEDNAMES|RELATED")
# Android's numbers for the kinds of relation, from 1.
_ANDROID_RELATIONS = (
    *("assistant", "brother", "child", "partner", "father", "friend", "manager", "mother", "parent", "partner"),
    *("referrer", "relative", "sister", "spouse"),
)
_ANDROID_ANNIVERSARY, _ANDROID_BIRTHDAY = "1", "3"


class TieLine(NamedTuple):
    """A line that `TIE_PROPERTY` fits. Its label may come later, on a line of the same `group`."""

    where: str
    group: str
    key: str
    parameters: str
    value: str


def parse_tie(line: TieLine, label: str, today: date) -> CardDate | CardRelation:
    """The date or the relation on `line`. A date that cannot be read raises MuseError."""
    label = normalize_label(label)
    if re.fullmatch(_DATES, line.key):
        day = parse_yearly_date(line.value, today, lunar="CALSCALE=CHINESE" in line.parameters)
        day = day._replace(year=None) if "X-APPLE-OMIT-YEAR" in line.parameters else day
        return CardDate(label or "anniversary", day)
    role = re.fullmatch(_ROLES, line.key) or re.search(r'TYPE="?([\w-]+)', line.parameters)
    relation = label or (role[1].lower() if role and role[1] != "PREF" else "relation")
    if line.key == "RELATED" and re.match(r"urn:uuid:|https?://|mailto:", line.value):
        return CardRelation(relation, handle=f"uid:{line.value}")
    return CardRelation(relation, line.value)


def parse_android_ties(parts: Sequence[str], today: date) -> Iterator[CardDate | CardRelation]:
    """What an `X-ANDROID-CUSTOM` line holds: its type, a value, the number of its kind, and a label of the user's."""
    kind, value, number, label, *_ = [*parts, "", "", ""]
    if value and kind.endswith("/relation"):
        known = dict(enumerate(_ANDROID_RELATIONS, 1)).get(int(number[:3]) if number.isdecimal() else 0)
        yield CardRelation(label or known or "relation", value)
    elif value and kind.endswith("/contact_event") and number != _ANDROID_BIRTHDAY:
        what = label or ("anniversary" if number == _ANDROID_ANNIVERSARY else "yearly date")
        yield CardDate(what, parse_yearly_date(value, today))


def normalize_label(label: str) -> str:
    """Apple's `_$!<YoungerSister>!$_` and Google's `DOMESTIC_PARTNER` as plain words. The user's own stays as it is."""
    if built_in := re.fullmatch(r"_\$!<(.*)>!\$_", label):
        return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", built_in[1]).lower()
    return label.replace("_", " ").lower() if re.fullmatch("[A-Z_]{5,}", label) else label
