"""Reading Monica's JSON export as cards."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, date, time
from typing import Any, cast

from ...errors import MuseError
from ...people.birthdays import Birthday
from ...people.money import Money, parse_money
from ...people.tie_records import GiftKind
from ...text.strings import fold, fold_case, one_line
from ..dates import parse_datetime
from ..format import ImportJob
from ..json_values import as_object, as_string
from ..json_xml import walk_json
from ..tasks.task import to_date
from .card import AddressBook, Attachment, Card, CardDate, CardGift, CardNote, CardPlan, CardRelation, join_name

Entry = dict[str, Any]
"""One of Monica's records: its `properties`, with its `uuid`, `created_at` and `data` beside them."""

_GROUPS, _TYPES = "account.data.item", "account.instance"
_GIFT_KINDS: dict[str, GiftKind] = {"idea": "idea", "offered": "given", "received": "received"}
_NOT_KEPT = {"photo": "photos", "document": "documents", "journal_entry": "journal entries"}


def read_monica(job: ImportJob) -> AddressBook:
    """Every contact in the export, with what hangs on it. What Muse has no place for is named in the remarks."""
    groups: dict[str, list[Entry]] = {}
    field_types: dict[str, Entry] = {}
    omitted, has_list = Counter[str](), False
    for path, value in walk_json(job.source, _GROUPS, _TYPES):
        has_list |= path == _GROUPS.removesuffix(".item")
        if path == _TYPES:
            field_types = {_text(each, "uuid"): each for each in _entries(as_object(value).get("contact_field_types"))}
        elif path == _GROUPS and (kind := _group_type(value)) in _NOT_KEPT:
            omitted[_NOT_KEPT[kind]] += len(_as_list(as_object(value).get("values")))
        elif path == _GROUPS:
            groups.setdefault(_group_type(value), []).extend(_entries(as_object(value).get("values")))
    if not has_list:
        raise MuseError(f"{job.source.name} has no account.data. In Monica's settings, export again as JSON.")
    reader = _MonicaReader(job.muse.clock.today(), field_types, omitted)
    for number, contact in enumerate(groups.get("contact", ()), 1):
        reader.read_contact(f"contact {number}", contact)
    for relationship in groups.get("relationship", ()):
        reader.read_relationship(relationship)
    for activity in groups.get("activity", ()):
        reader.read_activity(activity)
    if counts := [f"{kind} ({count:,})" for kind, count in omitted.items() if count]:
        job.result.remarks.append(f"Not kept: {', '.join(counts)}.")
    return reader.book


class _MonicaReader:
    def __init__(self, today: date, field_types: dict[str, Entry], omitted: Counter[str]) -> None:
        self.book = AddressBook()
        self._today, self._field_types, self._omitted = today, field_types, omitted
        self._cards: dict[str, Card] = {}
        self._attendees: dict[str, list[str]] = {}

    def read_contact(self, where: str, contact: Entry) -> None:
        uuid = _text(contact, "uuid")
        given, middle, family = (_text(contact, f"{part}_name") for part in ("first", "middle", "last"))
        card = Card(
            where,
            name=join_name(given, "", family),
            aliases=[*filter(None, (_text(contact, "nickname"), middle and join_name(given, middle, family)))],
            handles=[f"uid:{uuid}"] * bool(uuid),
            tags=[*filter(None, map(as_string, _as_list(contact.get("tags"))))],
            company=_text(contact, "company"),
            role=_text(contact, "job"),
            about=_text(contact, "description"),
        )
        self._read_life(card, contact)
        for group in _as_list(contact.get("data")):
            kind, values = _group_type(group), _as_list(as_object(group).get("values"))
            for value in values if kind == "activity" else ():
                self._attendees.setdefault(as_string(value) or _text(as_object(value), "uuid"), []).append(uuid)
            for entry in _entries(values):
                try:
                    card.attachments += self._read_entry(card, kind, entry)
                except MuseError as error:
                    self.book.skipped.append((where, str(error)))
        self.book.add(card)
        if card.name:
            self._cards[uuid] = card

    def read_relationship(self, entry: Entry) -> None:
        """Despite the names of its fields, `of_contact` is the `type` of `contact_is`."""
        card, relation = self._cards.get(_text(entry, "contact_is")), fold_case(_text(entry, "type")).replace("_", " ")
        if card and (other := _text(entry, "of_contact")) in self._cards:
            card.attachments.append(CardRelation(relation or "relation", handle=f"uid:{other}"))
        else:
            self.book.skipped.append((f"relationship {one_line(relation, 40)}", "one of the two is not in the file"))

    def read_activity(self, entry: Entry) -> None:
        uuids = [each for each in self._attendees.get(_text(entry, "uuid"), ()) if each in self._cards]
        text = _join(entry, "summary", "description")
        if uuids:
            others = tuple(f"uid:{each}" for each in uuids[1:])
            self._cards[uuids[0]].attachments.append(CardNote("met", text, _when(entry, "happened_at"), others))
        else:
            self.book.skipped.append((f"activity {one_line(text, 40)}", "nobody in the file was at it"))

    def _read_life(self, card: Card, contact: Entry) -> None:
        """The birthday, the rhythm, and the facts that Monica keeps in fields of their own."""
        born, died, met = (as_object(contact.get(key)) for key in ("birthdate", "deceased_date", "first_met_date"))
        birthday, is_dead, known_since = _special_day(born), _is_true(contact.get("is_dead")), _when(contact)
        if _is_true(born.get("is_age_based")) and birthday:
            _describe(card, f"Born about {birthday.year}.")
        elif is_dead and birthday:
            _describe(card, f"Born {birthday}.")  # Today should not ask to congratulate them
        else:
            card.birthday = birthday
        death, meeting = _special_day(died), _special_day(met)
        _describe(card, meeting and f"First met {meeting}.", _text(contact, "first_met_additional_info"))
        if is_dead:
            card.attachments.append(
                CardNote("fact", f"Died {death}" if death else "Has died", _when(contact, "updated_at"))
            )
        days = _text(contact, "stay_in_touch_frequency")
        card.every = int(days) if days.isdecimal() and len(days) < 5 and int(days) else None
        if is_dead or not _is_true(contact.get("is_active", True)):
            card.every = 0
        talked = _parse_moment(_text(contact, "last_talked_to"))
        card.last_contact = talked and min(to_date(talked), self._today)
        if food := _text(contact, "food_preferences"):
            card.attachments.append(CardNote("fact", f"Food: {food}", known_since))

    def _read_entry(self, card: Card, kind: str, entry: Entry) -> Iterator[Attachment]:
        match kind:
            case "note" if body := _text(entry, "body"):
                yield CardNote("other", body, _when(entry))
            case "call":
                yield CardNote("said", _text(entry, "content"), _when(entry, "called_at"))
            case "conversation":
                messages = _entries(entry.get("messages"))
                lines = ("me: " * _is_true(each.get("written_by_me")) + _text(each, "content") for each in messages)
                yield CardNote("said", "\n".join(lines).strip(), _when(entry, "happened_at"))
            case "life_event" if text := _join(entry, "name", "note"):
                yield CardNote("fact", text, _when(entry, "happened_at"))
            case "pet" if pet := ", ".join(filter(None, (_text(entry, "name"), _text(entry, "category")))):
                yield CardNote("fact", f"Pet: {pet}", _when(entry))
            case "gift" | "debt":
                yield _parse_gift(kind, entry)
            case "reminder" | "task":
                yield from self._read_plan(card, kind, entry)
            case "address":
                parts = (_text(entry, key) for key in ("street", "city", "province", "postal_code", "country"))
                place = ", ".join(filter(None, parts))
                _describe(card, place and f"{_text(entry, 'name') or 'Address'}: {place}")
            case "contact_field" if value := _text(entry, "data"):
                self._read_field(card, self._field_types.get(_text(entry, "type"), {}), value)
            case _:
                pass

    def _read_field(self, card: Card, field_type: Entry, value: str) -> None:
        kind, name = _text(field_type, "type"), _text(field_type, "name")
        if kind == "email" or (not field_type and "@" in value[1:]):
            card.emails.append(value)
        elif kind == "phone" or (not field_type and not value.strip("0123456789+-() ")):
            card.phones.append(value)
        else:
            _describe(card, f"{name}: {value}" if name else value)

    def _read_plan(self, card: Card, kind: str, entry: Entry) -> Iterator[CardPlan | CardDate]:
        title, note, unit = (_text(entry, key) for key in ("title", "description", "frequency_type"))
        text = title if fold(card.name.partition(" ")[0]) in fold(title) else f"{title} ({card.name})"
        first, count = _parse_moment(_text(entry, "initial_date")), _text(entry, "frequency_number") or "1"
        day, repeats = first and to_date(first), unit in ("week", "month", "year")
        is_over = kind == "reminder" and not (day and (repeats or day >= self._today))
        if not title or is_over or _is_true(entry.get("completed")) or _is_true(entry.get("inactive")):
            self._omitted["finished tasks and reminders"] += 1
        elif not day:
            yield CardPlan(text, note)
        elif (unit, count) != ("year", "1"):
            yield CardPlan(text, note, day, f"every {count} {unit}s" if repeats else "")
        elif card.birthday and card.birthday[:2] == (day.month, day.day):
            _describe(card, note and f"{title}: {note}")  # Monica makes a reminder for each birthday
        else:
            _describe(card, note and f"{title}: {note}")
            yield CardDate(title, Birthday(day.month, day.day))


def _parse_gift(kind: str, entry: Entry) -> CardGift:
    amount, currency, money = entry.get("amount"), _text(entry, "currency"), None
    if isinstance(amount, int | float | str) and str(amount).strip("0., "):
        parsed = parse_money(amount)
        money = Money(parsed.amount, parsed.currency or (currency.upper() if len(currency) == 3 else ""))
    text, at = _join(entry, "name", "reason", "comment", "url"), _when(entry, "date")
    if not (text or money):
        raise MuseError(f"A {kind} has neither a name nor an amount.")
    if kind == "gift":
        return CardGift(_GIFT_KINDS.get(fold(_text(entry, "status")), "idea"), text, money, at)
    is_paid = fold(_text(entry, "status")).startswith("complete")
    return CardGift("borrowed" if _is_true(entry.get("in_debt")) else "lent", text, money, at, is_paid)


def _as_list(value: object) -> list[Any]:
    return cast("list[Any]", value) if isinstance(value, list) else []


def _entries(values: object) -> list[Entry]:
    return [each | as_object(each.get("properties")) for each in map(as_object, _as_list(values)) if each]


def _group_type(group: object) -> str:
    """The type of a group in the singular; exports have it either way."""
    name = _text(as_object(group), "type").lower()
    name = name.removesuffix("es") if name.endswith("sses") else name
    return f"{name[:-3]}y" if name.endswith("ies") else name if name.endswith("ss") else name.removesuffix("s")


def _text(entry: Entry, key: str) -> str:
    return as_string(entry.get(key)).strip()


def _join(entry: Entry, *keys: str) -> str:
    return " · ".join(dict.fromkeys(filter(None, (_text(entry, key) for key in keys))))


def _is_true(value: object) -> bool:
    return str(value).lower() in ("true", "yes", "1")


def _describe(card: Card, *lines: object) -> None:
    card.about = "\n".join(str(line) for line in (card.about, *lines) if line)


def _parse_moment(text: str) -> date | None:
    """An instant, or a day where it is midnight: Monica writes days as midnight in UTC."""
    moment = parse_datetime(text) if text else None
    if not moment or not 1600 <= moment.year <= 2200:
        return None
    readings = (moment, moment.astimezone(UTC) if moment.tzinfo else moment)
    return next((each.date() for each in readings if each.time() == time()), moment)


def _when(entry: Entry, key: str = "created_at") -> date | None:
    return _parse_moment(_text(entry, key)) or _parse_moment(_text(entry, "created_at"))


def _special_day(special: Entry) -> Birthday | None:
    day = _parse_moment(_text(special, "date") or _text(as_object(special.get("properties")), "date"))
    return day and Birthday(day.month, day.day, None if _is_true(special.get("is_year_unknown")) else day.year)
