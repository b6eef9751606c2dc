"""The tools for who a mind is: identity cores, vows and anchors."""

from typing import Annotated

from ...companion import Companion
from ...errors import UsageError
from ...mind.memory.fading import is_lasting
from ...mind.service import Mind
from ...text.strings import fold
from ...text.wording import format_count
from ...views.mind.json_rows import memory_json
from ..declaration import Result, Tool

IDENTITY = Tool(
    "mind_identity",
    "Identity cores. A weight rises with evidence and dips with a challenge. A core evolves, and is never deleted.",
    "mind",
    aliases={
        "id": "core_id",
        "name": "core_id",
        "memory_id": "observation_id",
        "challenge": "evidence",
        "reason": "evidence",
        "content": "new_content",
    },
)
VOW = Tool("mind_vow", "Promises: iron, foundational and never deleted.", "mind", aliases={"id": "vow_id"})
ANCHOR = Tool(
    "mind_anchor",
    "Phrases that call up a memory.",
    "mind",
    aliases={"memory_id": "triggers_memory_id", "observation_id": "triggers_memory_id", "content": "text"},
)


@IDENTITY.action("list", "reads")
def list_cores(muse: Companion, category: str = "") -> Result:
    """List the cores, the weightiest first."""
    return Result(muse.mind().identity.cores(category))


@IDENTITY.action("seed")
def seed(muse: Companion, name: str, content: str, category: str = "") -> Result:
    """Begin a core."""
    return Result(muse.mind().identity.seed(name, content, category))


@IDENTITY.action("reinforce")
def reinforce(muse: Companion, core_id: str, evidence: str = "", observation_id: str = "") -> Result:
    """Add evidence for a core."""
    mind = muse.mind()
    return Result(mind.identity.reinforce(core_id, *_resolve_evidence(mind, evidence, observation_id)))


@IDENTITY.action("challenge")
def challenge(muse: Companion, core_id: str, evidence: str = "", observation_id: str = "") -> Result:
    """Add evidence against a core."""
    mind = muse.mind()
    return Result(mind.identity.challenge(core_id, *_resolve_evidence(mind, evidence, observation_id)))


def _resolve_evidence(mind: Mind, text: str, observation_id: str) -> tuple[str, str]:
    """The words and the memory's id. Evidence that is only an id means that memory."""
    if not observation_id and mind.memories.table.get(fold(text)):
        text, observation_id = "", text
    return text, observation_id and mind.memories.get(observation_id).id


@IDENTITY.action("evolve")
def evolve(muse: Companion, core_id: str, new_content: str, reason: str = "", new_name: str = "") -> Result:
    """Give a core new words, and keep the old in its history."""
    return Result(muse.mind().identity.evolve(core_id, new_content, reason, name=new_name or None))


@IDENTITY.action("gestalt", "reads", "cores, vows and open paradoxes at once")
def gestalt(muse: Companion) -> Result:
    """Show the whole identity."""
    mind = muse.mind()
    paradoxes = [loop for loop in mind.loops.list() if loop.mode == "paradox"]
    return Result(muse.to_json(mind.identity.gestalt()) | {"paradoxes": paradoxes})


@VOW.action("create")
def create_vow(muse: Companion, content: str, to_whom: str = "") -> Result:
    """Make a vow."""
    return Result(muse.mind().identity.vow(content, to_whom))


@VOW.action("list", "reads")
def list_vows(muse: Companion, to_whom: str = "") -> Result:
    """List the vows."""
    return Result([vow for vow in muse.mind().identity.vows() if fold(to_whom) in ("", fold(vow.to_whom))])


@VOW.action("reinforce")
def reinforce_vow(muse: Companion, vow_id: str) -> Result:
    """Say a vow again."""
    return Result(muse.mind().identity.reinforce_vow(vow_id))


@ANCHOR.action("create")
def create_anchor(
    muse: Companion,
    content: Annotated[str, "The phrase"],
    triggers_memory_id: str = "",
    anchor_type: Annotated[str, "Any word; lexical by default"] = "",
) -> Result:
    """Keep an anchor."""
    return Result(muse.mind().anchors.create(content, anchor_type, triggers_memory_id))


@ANCHOR.action("list", "reads")
def list_anchors(muse: Companion, anchor_type: str = "") -> Result:
    """List the anchors."""
    return Result(muse.mind().anchors.list(anchor_type))


@ANCHOR.action("check", "reads", "the memories whose anchors occur in `text`")
def check(muse: Companion, text: str) -> Result:
    """Look for anchors in a text."""
    if not text.strip():
        raise UsageError("`text` is empty. Give the words to look for anchors in.")
    mind = muse.mind()
    found = mind.anchors.check(text)
    called = {memory.id: (anchor, memory) for anchor, memory in found if memory}
    rows = [
        memory_json(mind, mind.with_names([memory])[0], anchor=anchor.content) for anchor, memory in called.values()
    ]
    return Result(
        {"results": rows, "anchors": [anchor for anchor, _ in found]}, f"{format_count(len(found), 'anchor')}."
    )


@ANCHOR.action("who_i_am", "reads", "cores, vows, anchors and what never fades")
def who_i_am(muse: Companion) -> Result:
    """Show the cores, vows, anchors and lasting memories."""
    mind = muse.mind()
    lasting = list(filter(is_lasting, mind.memories.all()))
    return Result(
        {
            "mind": mind.name,
            "cores": mind.identity.cores(),
            "vows": mind.identity.vows(),
            "anchors": mind.anchors.list(),
            "memories": mind.with_names(lasting[-20:]),
            "state": mind.feelings.state(),
        }
    )
