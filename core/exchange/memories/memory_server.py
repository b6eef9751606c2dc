"""The `memory.jsonl` of MCP's reference memory server: entities with their observations, and relations."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, cast

from ... import limits
from ...errors import MuseError
from ...mind.memory.records import ME, Memory, Relation, Version
from ...text.strings import fold, strip_controls
from ..format import Confidence, Format, ImportJob
from ..json_values import as_object, as_string
from ..source import ImportSource
from .writer import MindWriter, build_entity

_THE_USER = "default_user"
"""The name that the server's suggested prompt gives the user."""
_BETWEEN_VALUES = re.compile(r"(?:[\s,\[\]\ufeff]+|(?:#|//|```).*)*")
_TRAILING_COMMA = re.compile(r'("(?:[^"\\\n]|\\.)*+")|,(?=\s*[\]}])')
_LISTS = {"entities": "entity", "relations": "relation"}

_Entry = tuple[str, dict[str, Any]]


def recognise(source: ImportSource) -> Confidence:
    """Recognise an entity or a relation by its keys."""
    head = source.head
    opens = (between := _BETWEEN_VALUES.match(head)) and head.startswith("{", between.end())
    return Confidence.SURE if opens and re.search(r'(?<!\\)"(?:entityType|relationType)"\s*:', head) else Confidence.NO


def prepare(job: ImportJob) -> Callable[[], None]:
    """Read every line. One that is damaged is reported, and the rest come in."""
    return partial(_write, job, list(_read_entries(job)))


def _read_entries(job: ImportJob) -> Iterator[_Entry]:
    """Also where an editor has indented the lines or made a list of them, and the answer of `read_graph`."""
    text = _TRAILING_COMMA.sub(r"\1", job.source.text())
    decoder, line, start, end = json.JSONDecoder(strict=False), 1, 0, 0
    while (between := _BETWEEN_VALUES.match(text, end)) and between.end() < len(text):
        line, start = line + text.count("\n", start, between.end()), between.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            job.result.skip(f"line {line}", "it is not whole JSON")
            end = found if (found := text.find("\n{", start)) >= 0 else len(text)
            continue
        entry = as_object(value)
        if entry.keys().isdisjoint(_LISTS):
            yield f"line {line}", entry
        for key, kind in _LISTS.items():
            for place, each in enumerate(_as_list(entry.get(key)), 1):
                yield f"{kind} {place}", as_object(each)


def _write(job: ImportJob, entries: list[_Entry]) -> None:
    writer = MindWriter(job, job.muse.mind_name)
    known = _list_known_words(writer)
    # A relation may come before the entities that it joins.
    for where, entry in sorted(entries, key=lambda each: "relationType" in each[1]):
        try:
            if "entityType" in entry or "observations" in entry:
                _write_entity(writer, where, entry, known)
            elif "relationType" in entry:
                _write_relation(writer, entry)
            else:
                raise MuseError("it is neither an entity nor a relation")
        except MuseError as error:
            job.result.skip(where, str(error))
            continue
        if unknown := entry.keys() - {"type", "name", "entityType", "observations", "from", "to", "relationType"}:
            job.result.skip(f"{where}, {', '.join(sorted(unknown))[:80]}", "Muse has no such field")


def _list_known_words(writer: MindWriter) -> set[tuple[str, str]]:
    """The words of each memory, also from before an edit or a merge, with what it is about now."""
    tables = (writer.store.table(kind, writer.mind).all() for kind in (Memory, Version))
    subjects = writer.job.muse.mind().subjects
    held = [(each.entity, fold(each.content)) for table in tables for each in table]
    now = {entity: subjects.canonical(entity) for entity in {entity for entity, _ in held}}
    return {(now[entity], words) for entity, words in held}


def _write_entity(writer: MindWriter, where: str, entry: dict[str, Any], known: set[tuple[str, str]]) -> None:
    job, name = writer.job, _read_name(entry, "name")
    subject = writer.keep_entity(build_entity(name, as_string(entry.get("entityType"))))
    subject = job.muse.mind().subjects.canonical(subject)
    for place, each in enumerate(_as_list(entry.get("observations")), 1):
        try:
            words = limits.check_text(each if isinstance(each, str) else json.dumps(each, ensure_ascii=False), "memory")
            if (subject, fold(words)) not in known:
                memory = Memory(content=words, at=job.muse.clock.utc(), entity=subject)
                writer.store.table(Memory, writer.mind).add(memory)
                known.add((subject, fold(words)))
                job.result.add("memories")
        except MuseError as error:
            job.result.skip(f"{where}, observation {place}", str(error))


def _write_relation(writer: MindWriter, entry: dict[str, Any]) -> None:
    kind = limits.check_title(as_string(entry.get("relationType")), "relationType")
    names = _read_name(entry, "from"), _read_name(entry, "to")
    start, end = map(writer.find_subject, names)
    writer.keep(Relation(from_entity_id=start, to_entity_id=end, relation_type=kind))


def _read_name(entry: dict[str, Any], key: str) -> str:
    name = limits.check_title(" ".join(strip_controls(as_string(entry.get(key))).split()), f"field “{key}”")
    return ME if fold(name) == _THE_USER else name


def _as_list(value: object) -> list[Any]:
    return [each for each in (cast("list[Any]", value) if isinstance(value, list) else [value]) if each is not None]


FORMAT = Format("memory-server", "the memory server's memory.jsonl", recognise, prepare=prepare)
