"""The tools that read memories: search, query, pull, timeline, territory, and `mind_memory`, which offers them all."""

from datetime import timedelta
from typing import Annotated

from ...companion import Companion
from ...mind.memory.filters import MemoryFilter, Order
from ...mind.memory.records import Memory
from ...mind.memory.texture import Grip, Phase, Salience, Territory, Vividness
from ...mind.service import Mind
from ...views.mind.json_rows import memory_json, recalled_rows
from ...when.instants import parse_time_range
from ..declaration import Result, Tool, tool
from ..schema import Between
from .arguments import METADATA_FIELDS, EntityName, Fraction, Limit, Strings, When

_ALIASES = {
    "observation_id": "id",
    "memory_id": "id",
    "keyword": "query",
    "entity_name": "entity",
    "entity_id": "entity",
    "entity": "entity_name",
}
MEMORY = Tool(
    "mind_memory",
    "The actions of mind_pull, mind_query, mind_search, mind_timeline and mind_territory.",
    "mind",
    aliases=_ALIASES,
)
TERRITORY = Tool("mind_territory", "The eight territories that memories lie in.", "mind", default="list")


def _listing_result(mind: Mind, found: list[Memory], shown: list[Memory]) -> Result:
    return Result(
        {"results": mind.with_names(shown), "total": len(found)}, f"{len(shown):,} of {len(found):,}.", METADATA_FIELDS
    )


@MEMORY.action("get")
def pull(muse: Companion, id: str, process: bool = False, processing_note: str = "") -> Result:
    """Read one memory with its links, versions and notes. `process` logs a deliberate engagement: it undoes fading,
    and three advance the phase."""
    mind = muse.mind()
    if process:
        id = mind.engage(id, processing_note).id
    found = mind.detail(id)
    links = [muse.to_json(each.link) | {"content": each.memory.content[:200]} for each in found.links]
    notes = [{"at": each.created, "note": each.note} for each in found.notes]
    anchors, loops = [each.content for each in found.anchors], [each.id for each in found.loops]
    say = "" if process or not processing_note else "The note was not kept: set `process` to true for that."
    return Result(
        memory_json(
            mind, found.memory, links=links, versions=found.versions, notes=notes, anchors=anchors, loops=loops
        ),
        say,
    )


@MEMORY.action("recent", "reads")
@MEMORY.action("lookup", "reads")
def query(
    muse: Companion,
    query: str = "",
    days: Annotated[int, Between(0, 36_500)] = 0,
    territory: Territory | None = None,
    grip: Grip | None = None,
    salience: Salience | None = None,
    vividness: Vividness | None = None,
    phase: Phase | None = None,
    charge: Strings = (),
    tags: Strings = (),
    entity: EntityName = "",
    context: str = "",
    sort_by: Order | None = None,
    limit: Limit = 20,
) -> Result:
    """List memories by their fields, newest first. With `query`, those that hold its words, the best first."""
    mind = muse.mind()
    memory_filter = MemoryFilter(
        since=muse.clock.utc() - timedelta(days) if days else None,
        entities=mind.subjects.filter_values(entity),
        territory=territory,
        grip=grip,
        salience=salience,
        vividness=vividness,
        phase=phase,
        charge=charge,
        tags=tags,
        context=context,
    )
    found = mind.query(memory_filter, query, sort_by)
    return _listing_result(mind, found, found[:limit])


@MEMORY.action("search", "reads")
def search(
    muse: Companion,
    query: str,
    limit: Limit = 10,
    territory: Territory | None = None,
    entity: EntityName = "",
    confidence_threshold: Fraction = 0.0,
    shadow_mode: Annotated[bool, "Mark results under the threshold, and keep them"] = False,
    recency_boost: Annotated[float, Between(0, 10), "What today gains, where a full match is worth 1"] = 0.0,
) -> Result:
    """Recall the memories that best answer a question or some words, in English or Chinese."""
    mind = muse.mind()
    recall = mind.recall(
        query,
        memory_filter=MemoryFilter(territory=territory, entities=mind.subjects.filter_values(entity)),
        limit=limit,
        confidence_threshold=confidence_threshold,
        shadow_mode=shadow_mode,
        recency_boost=recency_boost,
    )
    rows = recalled_rows(mind, recall.results)
    found = {"results": rows, "below_threshold": recall.below_threshold} if confidence_threshold else rows
    return Result(found, omit_from_text=METADATA_FIELDS)


@MEMORY.action("timeline", "reads")
def timeline(
    muse: Companion,
    start_date: When = "",
    end_date: When = "",
    entity_name: EntityName = "",
    territory: Territory | None = None,
    query: str = "",
    limit: Limit = 100,
) -> Result:
    """List memories in time order, both dates included. Past `limit`: the first from `start_date`, else the latest."""
    mind = muse.mind()
    since, before = parse_time_range(start_date, end_date, muse.clock)
    memory_filter = MemoryFilter(
        since=since, before=before, entities=mind.subjects.filter_values(entity_name), territory=territory
    )
    found = mind.query(memory_filter, query, "oldest")
    return _listing_result(mind, found, found[:limit] if since else found[-limit:])


@TERRITORY.action("list", "reads")
def list_territories(muse: Companion) -> Result:
    """Count the memories in each territory."""
    counts = muse.mind().memories.count_by_territory()
    return Result([{"territory": territory, "count": count} for territory, count in counts.items()])


@TERRITORY.action("read", "reads")
def read_territory(muse: Companion, territory: Territory, limit: Limit = 50) -> Result:
    """List one territory, newest first."""
    return query(muse, territory=territory, limit=limit)


@MEMORY.action("territory", "reads")
def territory_or_counts(muse: Companion, territory: Territory | None = None, limit: Limit = 50) -> Result:
    """List one territory, or count them all."""
    return read_territory(muse, territory, limit) if territory else list_territories(muse)


SEARCH = tool("mind_search", "mind", "reads", aliases=_ALIASES)(search)
QUERY = tool("mind_query", "mind", "reads", aliases=_ALIASES)(query)
PULL = tool("mind_pull", "mind", aliases=_ALIASES)(pull)
TIMELINE = tool("mind_timeline", "mind", "reads", aliases=_ALIASES)(timeline)
