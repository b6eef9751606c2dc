"""The tools that read across the areas: today, search and one record."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any

from ... import limits
from ...companion import Companion
from ...errors import MuseError, NotFoundError
from ...feed.records import Article
from ...kinds.operations import with_derived
from ...mind.memory.records import Memory
from ...overview.agenda import gather_agenda
from ...overview.mind_briefing import restrict_today
from ...overview.today import gather_today
from ...people.records import Person
from ...plans.records import Goal
from ...search.hits import Hit
from ...store import Record
from ...text.strings import fold
from ...text.tokens import keywords
from ..access import is_area_open, require_area
from ..declaration import AREAS, Result, tool
from ..lookup import find_open_record, slice_article
from ..schema import Between, Limit
from .listings import list_proposals

Offset = Annotated[int, Between(0, 10**9)]

_TODAY_ROWS = 15
_AGENDA_ROWS = 100
_LOOSE_WORDS = 12


@tool("muse_today", ("plans", "people"), "reads")
def today(muse: Companion, days: Annotated[int, Between(1, limits.AGENDA_DAYS)] = 7) -> Result:
    """The user's date and time, what is due today or overdue, who is worth a word, and the agenda of `days` days (7):
    reminders, deadlines, birthdays and people's plans."""
    found = restrict_today(muse.mind(), gather_today(muse, pulse=False))
    lists: dict[str, Sequence[Any]] = {
        "planned": found.planned,
        "overdue": found.older,
        "slipping": [{"id": each.id, "title": each.title, "deadline": each.deadline} for each in found.slipping],
        "worth_a_word": found.worth_a_word,
        "agenda": gather_agenda(muse, days, areas=muse.settings.server.areas),
    }
    most = dict.fromkeys(lists, _TODAY_ROWS) | {"agenda": _AGENDA_ROWS}
    cuts = [f"`{name}` shows {most[name]} of {len(rows):,}." for name, rows in lists.items() if rows[most[name] :]]
    now = muse.clock.now()
    head = {"now": now, "weekday": f"{now:%A}", "line": found.line, "to_review": found.to_review}
    return Result(head | {name: rows[: most[name]] for name, rows in lists.items()}, " ".join(cuts))


@tool("muse_search", AREAS, "reads", aliases={"text": "query", "words": "query", "max": "limit"})
def search(muse: Companion, query: str, limit: Limit = 10) -> Result:
    """Find anything by its words, in English or Chinese: goals, to-dos, reminders, ideas, articles, people, notes,
    drafts, gifts and memories, closed ones too. Gives the ids that other tools take."""
    searchable = set(muse.search.kinds())
    kinds = searchable & {
        each.stored_as.noun for each in muse.store.kinds() if each.stored_as.area in muse.settings.server.areas
    }
    hits, say = muse.search.find(query, limit + 1, kinds), ""
    if not hits and (hits := _find_any_word(muse, query, limit, kinds)):
        say = "Nothing holds all of those words. These hold some."
    elif len(hits) > limit:
        say = f"The first {limit:,}; raise `limit` for more."
    if not is_area_open(muse, "people"):  # A memory is also indexed under its person's name, which must find nothing.
        hits = [hit for hit in hits if hit.title_matches or hit.snippet_matches]
    rows = {(row["kind"], row["id"]): row for hit in hits[:limit] for row in _describe_hit(muse, hit)}
    return Result(list(rows.values())[:limit], say)


def _find_any_word(muse: Companion, query: str, limit: int, kinds: set[str]) -> list[Hit]:
    """Models ask in sentences. The records with the most of the words come first."""
    words = sorted(keywords(query), key=lambda word: (-len(word), word))[:_LOOSE_WORDS]
    found = [hit for word in words for hit in muse.search.find(word, 50, kinds)]
    hits = {(hit.kind, hit.id): hit for hit in reversed(found)}
    return [hits[key] for key, _ in Counter((hit.kind, hit.id) for hit in found).most_common(limit)]


def _describe_hit(muse: Companion, hit: Hit) -> list[dict[str, Any]]:
    """The row of a hit. A superseded memory has the rows of its successors above it."""
    if hit.kind == "memory":
        memories = muse.mind().memories
        chain = [memory := memories.get(hit.id), *memories.list_successors(memory)]
        return [_describe_memory(each, hit.snippet if each is memory else "") for each in reversed(chain)]
    row = {"id": hit.id, "kind": hit.kind, "title": hit.title, "text": "" if hit.snippet == hit.title else hit.snippet}
    if hit.kind in ("goal", "todo", "reminder", "note", "draft", "gift"):
        fields = muse.to_json(find_open_record(muse, str(hit.id), hit.kind))
        row |= {name: fields[name] for name in ("status", "deadline", "due", "at") if fields.get(name)}
    return [row]


def _describe_memory(memory: Memory, snippet: str) -> dict[str, Any]:
    text = memory.content if len(memory.content) <= 300 else snippet or f"{memory.content[:299]}…"
    return {"id": memory.id, "kind": "memory", "text": text, "at": memory.at, "superseded_by": memory.superseded_by}


@tool("muse_read", AREAS, "reads")
def read(muse: Companion, id: str, offset: Offset = 0) -> Result:
    """One record in full: a goal with its steps and log, an article's body, or any other. A note or draft is `#7`."""
    prefix, _, number = fold(id).rpartition("-")
    if number.isdecimal() and (kind := _find_mind_kind(muse, prefix)):
        require_area(muse, "mind")
        if not (found := muse.store.table(kind, muse.mind_name).get(int(number[:18]))):
            raise MuseError(f"There is no {prefix}-{number[:18]}. `muse_search` finds ids.")
        return Result(muse.mind().with_names([found])[0] if isinstance(found, Memory) else found)
    if prefix == "proposal" and (asked := [each for each in list_proposals(muse) if each["id"] == fold(id)]):
        return Result(asked[0])
    try:
        record = find_open_record(muse, id)
    except NotFoundError:
        if not (is_area_open(muse, "people") and (muse.people.find(id) or muse.people.find_similar(id))):
            raise
        record = muse.people.get(id)
    if isinstance(record, Article):
        return read_article(muse, record, offset)
    if isinstance(record, Person):
        return Result(muse.people.brief(record.id))
    steps = {"steps": muse.goals.list_steps(record.id)} if isinstance(record, Goal) else {}
    return Result(muse.to_json(with_derived(muse, record)) | steps)


def _find_mind_kind(muse: Companion, prefix: str) -> type[Record] | None:
    kinds = (each for each in muse.store.kinds() if each.stored_as.area == "mind")
    return next((each for each in kinds if each.stored_as.prefix == prefix), None)


def read_article(muse: Companion, article: Article, offset: int) -> Result:
    """A part of an article's body, and how to read on."""
    part = slice_article(muse, muse.feed.get(article.id), offset)
    end = part["next_offset"]
    return Result(part, f"Cut at {end:,} of {part['total_chars']:,} characters; offset {end} reads on." if end else "")
