"""The model answers a question from the records that search and recall find."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ..companion import Companion
from ..people.mentions import find_mentioned
from ..people.records import Person
from ..people.tie_records import Gift, PersonRelation
from ..store import Record
from ..text.lexicon import STOP_WORDS
from ..text.strings import fold, one_line, strip_controls
from ..text.tokens import find_runs, find_words, strip_han_stop_words, to_bigrams
from ..text.wording import dot_join
from ..views.gifts import format_gift
from .client import STRING_CHOICE, ModelClient, ModelError, ModelReply

_PLAN = """\
The user asks a question about their own notes, people, gifts, goals, to-dos and reminders. Do not answer it.
In `words`, give single words to search those for, with synonyms, in the question's language.
In `lists`, name a list only if the question is about that whole list."""
_ANSWER = """\
Answer the user's `question` from their `records` alone, in one to three sentences, in the question's language.
In `records`, give the id of each record that the answer rests on. If they do not answer it, leave `records` and
`answer` empty. Never guess."""
_ABOUT_LOANS = r"\b(?:ow(?:e[sd]?|ing)|debts?|loans?|len[dt]|borrow\w*)\b|[欠借]|还钱"
_MOST_RECORDS, _MOST_WORDS, _HITS_A_WORD, _MOST_MEMORIES, _RECORD_CHARS = 16, 24, 20, 4, 240
_FACTS = ("status", "due", "every", "deadline", "day", "on", "birthday", "settled")

_ListName = Literal["loans", "todos", "reminders", "goals"]


class _Plan(ModelReply, frozen=True):
    words: Annotated[list[Annotated[str, Meta(max_length=24)]], Meta(max_length=6)]
    lists: Annotated[list[Annotated[_ListName, STRING_CHOICE]], Meta(max_length=2)]


class _Answered(ModelReply, frozen=True):
    records: Annotated[list[Annotated[str, Meta(max_length=24)]], Meta(max_length=_MOST_RECORDS)]
    answer: Annotated[str, Meta(max_length=600)]


class Evidence(Struct, frozen=True):
    """A record as the model is shown it."""

    id: str
    kind: str
    text: str


class ModelAnswer(Struct, frozen=True):
    """What `ask` gives. With no `answer` the model did not know or failed, and `records` are what search found."""

    question: str
    answer: str | None
    records: Sequence[Evidence]
    model: str


def answer_question(muse: Companion, model: ModelClient, question: str) -> tuple[ModelAnswer, str | None]:
    """The answer, and a warning if the model failed. It first sees the question alone, to say what to search for."""
    found: list[Evidence] | None = None
    try:
        plan = model.fill(_Plan, _PLAN, question)
        found = _find_evidence(muse, question, plan.words, plan.lists)
        if not found:
            return ModelAnswer(question, None, [], model.name), None
        reply = model.fill(_Answered, _ANSWER, {"today": muse.clock.today(), "records": found, "question": question})
        cited, text = _check_citations(reply, found), strip_controls(reply.answer).strip()
    except ModelError as error:
        found = found or _find_evidence(muse, question)
        return ModelAnswer(question, None, found, model.name), f"{error} This is what search found."
    if not (cited and text):
        return ModelAnswer(question, None, found, model.name), None
    return ModelAnswer(question, text, cited, model.name), None


def _check_citations(reply: _Answered, found: Sequence[Evidence]) -> list[Evidence]:
    by_id = {each.id.lstrip("#"): each for each in found}
    ids = dict.fromkeys(fold(each).lstrip("#") for each in reply.records)
    if ids.keys() - by_id.keys():
        raise ModelError("The model cited a record that it was not shown, so its answer is left out.")
    return [by_id[each] for each in ids]


def _find_evidence(
    muse: Companion, question: str, more_words: Sequence[str] = (), lists: Sequence[_ListName] = ()
) -> list[Evidence]:
    """The records that hold most of the question's words, where a rare word counts for more. Search wants them all."""
    words = [word for word in find_words(question) if fold(word) not in STOP_WORDS]
    words += [pair for run in find_runs(strip_han_stop_words(question)) for pair in to_bigrams(run) or [run]]
    kinds = [kind for kind in muse.search.kinds() if kind not in ("proposal", "draft")]
    scores = defaultdict[str, float](float)
    records: dict[str, Record] = {}

    def add(found: Sequence[Record], weight: float) -> None:
        for record in found:
            records[record.reference] = record
            scores[record.reference] += weight

    for word in list(dict.fromkeys(map(fold, (*more_words, *words))))[:_MOST_WORDS]:
        hits = muse.search.records(f"{word} ", _HITS_A_WORD, kinds) if word not in STOP_WORDS else []
        add(hits, (len(hits) + 1) ** -0.5)
    add(find_mentioned(muse.people.roster, question), 1)
    add([each.memory for each in muse.memory_search.recall(question, limit=_MOST_MEMORIES).results], 0.5)
    if re.search(_ABOUT_LOANS, fold(question)):
        add(_list_open(muse, "loans"), 1)
    for name in set(lists):
        add(_list_open(muse, name), 0.3)
    best = sorted(scores, key=lambda reference: -scores[reference])[:_MOST_RECORDS]
    return [Evidence(each, records[each].stored_as.noun, dot_join(*_describe(muse, records[each]))) for each in best]


def _list_open(muse: Companion, name: _ListName) -> Sequence[Record]:
    if name == "loans":
        return [gift for gift in muse.gifts.list() if gift.is_open_loan]
    return {"todos": muse.todos, "reminders": muse.reminders, "goals": muse.goals}[name].list()


def _describe(muse: Companion, record: Record) -> Iterator[str]:
    """Whose it is, its opening words and its dates. Of a person, only the name, tags and birthday."""
    roster = muse.people.roster
    if isinstance(record, Person):
        yield from (record.name, ", ".join(record.tags))
    elif isinstance(record, Gift):
        yield format_gift(roster.with_contact(record))
    elif isinstance(record, PersonRelation):
        name = record.name or roster.name_of(record.person_id)
        yield f"{name} is the {record.relation} of {roster.name_of(record.of_id)}"
    else:
        if record.stored_as.area == "people":
            yield roster.name_of(getattr(record, "person_id", ""))
        yield one_line(dot_join(record.label, record.words()), _RECORD_CHARS)
    for field in _FACTS:
        if isinstance(value := getattr(record, field, None), datetime):
            yield f"{field} {value.astimezone(muse.clock.zone):%Y-%m-%d %H:%M}"
        elif value:
            yield f"{field} {value}"
    if getattr(record, "lunar", False):
        yield "lunar"
    if not isinstance(record, Person):
        yield f"noted {muse.clock.day(getattr(record, 'at', None) or record.created)}"
