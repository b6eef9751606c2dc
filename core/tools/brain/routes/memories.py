"""The table's rows for memories and dreams."""

from dataclasses import replace

from ...declaration import Action
from ..hooks import memories, wakes
from ..route import EVERY_FIELD, Routes, count, find_native, reply, route, text

_LISTING = Action("list", memories.list_memories, "reads", ("mind",))
_FOUND = reply("search_mode count", observations="rows")
_QUERY = _FOUND | reply(
    "query filter confidence",
    retrieval_profile=text("native"),
    rerank={"mode": "off", "applied": False},
    query_signals={},
)
_PULLED = reply(
    "territory created texture context access_count last_accessed entity_id links tags essence",
    summary="essence",
    pull="grip",
)
_LINK_NAMES = {"start_id": "id", "max_depth": "depth"}


ROUTES: Routes = {
    "observe": {
        "": route(
            "observe",
            reply("id territory essence tags may_replace", observed=True, success=True, timestamp="created"),
            "mood relation",
            renames={"entry": "content"},
            hook=memories.observe,
        )
    },
    "pull": {"": route("pull", EVERY_FIELD | _PULLED, hook=memories.pull)},
    "query": {"": route(_LISTING, _QUERY, hook=memories.describe_listing)},
    "search": {
        "": route(
            _LISTING,
            reply("query confidence", scope="filter", results="rows", total_matches="total"),
            hook=memories.search,
        )
    },
    "timeline": {"": route(_LISTING, _FOUND | reply(filters="filter"), hook=memories.list_timeline)},
    "territory": {
        "list": route(_LISTING, EVERY_FIELD, hook=memories.read_territory),
        "read": route(_LISTING, EVERY_FIELD, hook=memories.read_territory),
    },
    "memory": {
        "get": route("memory.get", reply(found=True, type="kind", data="."), hook=memories.pull),
        "recent": route(
            _LISTING,
            _FOUND | reply("filter", action=text("recent"), total_matching="total"),
            hook=memories.describe_listing,
        ),
        "lookup": route(_LISTING, _FOUND | reply("normalized", keyword="query"), hook=memories.look_up),
        "search": route(_LISTING, _QUERY, hook=memories.search),
        "timeline": route(_LISTING, _FOUND | reply(filters="filter"), hook=memories.list_timeline),
        "territory": route(_LISTING, EVERY_FIELD, hook=memories.read_territory),
    },
    "edit": {
        "texture": route(
            "edit.texture",
            reply(success=True, observation_id="id", updated_texture="texture"),
            hook=memories.edit_texture,
        ),
        "delete": route(
            "edit.delete",
            reply(success=True, observation_deleted="id", from_territory="territory", links_removed="links"),
            hook=memories.delete,
        ),
    },
    "link": {
        "create": route("link.create", reply("id bidirectional", linked=True, type="resonance_type")),
        "trace": route(
            "link.trace",
            reply(root="start", chain="steps", total_visited=count("steps")),
            renames=_LINK_NAMES,
            hook=memories.walk_links,
        ),
        "chain": route(
            "link.chain",
            reply(start_id="start", chain="steps", depth_achieved="depth"),
            renames=_LINK_NAMES,
            hook=memories.walk_links,
        ),
    },
    "dream": {
        "dream": route(
            "dream.dream",
            reply(
                "dream_mode seed_territory",
                depth_achieved=count("steps"),
                circadian_phase="phase",
                dream_sequence="steps",
                anti_iron_active=False,
                texture_shifts=[],
                collision_fragments=lambda dream: [dream["proposal"]] if dream["proposal"] else [],
            ),
            renames={"territory": "seed_territory"},
            hook=wakes.stamp,
            one_change=False,
        ),
        "imagine": route(
            replace(find_native("dream").actions["imagine"], effect="writes", hint="kept as a memory"),
            reply("content fragments_used charges", imagination_id="id"),
            hook=memories.imagine,
        ),
    },
}
