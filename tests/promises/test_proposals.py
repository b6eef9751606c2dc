"""Each kind of proposal that format 1 could hold can still be accepted, and does what it says."""

import json
import shutil

import pytest

from muse.core.commands import run_line
from tests.promises.surface import HERE, open_copy

STORED_AT = "2026-11-10T02:00:00Z"
KAI, BO = "person-2", "person-11"


def case(kind, command, arguments, line, expected, editable=""):
    """A stored proposal, and values that one record in the JSON of `line` holds once it is accepted."""
    mind = "" if command.startswith("wechat") else "companion"
    stored = {"kind": kind, "command": command, "arguments": arguments, "editable": editable, "mind": mind}
    return pytest.param(stored, line, expected, id=f"{kind}: {command}")


CASES = [
    case(
        "note",
        "wechat note",
        {"name": KAI, "text": "exam soon", "source": "seen", "kind": "plan", "at": "2026-10-25T21:07:00+08:00"},
        "wechat brief Kai",
        {"text": "exam soon", "source": "seen", "kind": "plan", "at": "2026-10-25T21:07:00+08:00"},
        "text",
    ),
    case("rhythm", "wechat person", {"name": KAI, "every": "45"}, f"show {KAI}", {"every": 45}, "every"),
    case(
        "birthday",
        "wechat person",
        {"name": KAI, "birthday": "--04-12"},
        f"show {KAI}",
        {"birthday": "--04-12"},
        "birthday",
    ),
    case("merge", "wechat merge", {"name": BO, "into": KAI}, f"show {KAI}", {"aliases": ["Bo", "Bob"]}),
    case(
        "merge",
        "mind merge",
        {"memory": "memory-15", "into": "memory-12"},
        "show memory-12",
        {"id": "memory-12", "vividness": "vivid", "charge": ["joy"]},
    ),
    case(
        "link",
        "mind link",
        {"source": "memory-5", "target": "memory-9"},
        "show link-10",
        {"source_id": "memory-5", "target_id": "memory-9"},
    ),
    case(
        "convergence",
        "mind link",
        {"source": "memory-5", "target": "memory-12"},
        "show link-10",
        {"target_id": "memory-12"},
    ),
    case(
        "rescue", "mind link", {"source": "memory-9", "target": "memory-12"}, "show link-10", {"source_id": "memory-9"}
    ),
    case(
        "rescue",
        "mind about",
        {"memory": "memory-5", "name": KAI, "more": ["memory-9"]},
        "show memory-9",
        {"entity": KAI},
    ),
    case(
        "connection",
        "mind connect",
        {"memory": "memory-6", "other_mind": "scout", "theirs": "#1"},
        "mind memories",
        {"content": "A second mind's own memory"},
    ),
    case(
        "fragment",
        "mind fragment",
        {"first": "memory-5", "second": "memory-9", "text": "slow rain"},
        "mind memories",
        {"content": "slow rain"},
        "text",
    ),
    case(
        "paradox",
        "mind paradox",
        {"first": "core-1", "second": "core-3"},
        "mind loops",
        {"linked_entity_ids": ["core-1", "core-3"]},
    ),
    case(
        "skill",
        "mind skill",
        {"skill": "skill-1", "decision": "accept", "proposed": True},
        "show skill-1",
        {"status": "accepted"},
    ),
    case(
        "recall",
        "mind loop",
        {"content": "the unsent letter"},
        "mind loops",
        {"content": "the unsent letter"},
        "content",
    ),
    case(
        "fact",
        "mind remember",
        {"content": "we chose steel", "tags": ["decision"]},
        "mind memories",
        {"content": "we chose steel", "tags": ["decision"]},
        "content",
    ),
    case(
        "fact",
        "muse goal",
        {"title": "Send the draft", "deadline": "2026-12-01"},
        "goals",
        {"title": "Send the draft", "deadline": "2026-12-01"},
        "title",
    ),
    case("consent", "mind level", {"level": "bonded"}, "mind level", {"level": "bonded"}),
    case(
        "consent",
        "mind grant",
        {"domain": "proactive_check_ins", "term": "session"},
        "mind consent",
        {"domain": "proactive_check_ins", "grant": "session"},
    ),
    case(
        "consent",
        "mind allow",
        {"domain": "emotional_tracking"},
        "mind consent",
        {"domain": "emotional_tracking", "allowed": True, "grant": "ask_each_time"},
    ),
]


def home_with(stored, tmp_path):
    """The format-1 home with one more proposal, proposal-5, written as that release wrote it."""
    shutil.copytree(HERE / "format-1" / "home", home := tmp_path / "edited")
    review = json.loads((home / "review.json").read_bytes())
    review["_meta"]["1"]["next"]["proposal"] = 6
    review["proposals"]["5"] = {
        "id": "proposal-5",
        "created": STORED_AT,
        "updated": STORED_AT,
        "title": "Stored",
        "fingerprint": "0" * 24,
        **stored,
    }
    (home / "review.json").write_text(json.dumps(review))
    # Only a memory in craft or philosophy may pass to another mind.
    scout = json.loads((home / "mind" / "scout.json").read_bytes())
    scout["memories"]["1"]["territory"] = "craft"
    (home / "mind" / "scout.json").write_text(json.dumps(scout))
    return open_copy(home, tmp_path)


def holds(value, expected):
    """Whether some object within `value` has all of the `expected` fields."""
    if isinstance(value, dict):
        return expected.items() <= value.items() or holds(list(value.values()), expected)
    return isinstance(value, list) and any(holds(each, expected) for each in value)


@pytest.mark.parametrize(("stored", "line", "expected"), CASES)
def test_a_stored_proposal_is_accepted_and_takes_effect(stored, line, expected, tmp_path):
    muse = home_with(stored, tmp_path)
    proposal = muse.to_json(muse.review.get("proposal-5"))
    assert (proposal["command"], proposal["arguments"]) == (stored["command"], stored["arguments"])
    assert muse.review.accept("proposal-5").status == "accepted"
    assert holds(found := muse.to_json(run_line(muse, line).value), expected), found


@pytest.mark.parametrize(
    ("stored", "line", "expected"),
    [each for each in CASES if each.values[0]["editable"] in ("text", "content", "title")],
)
def test_a_stored_proposal_can_be_reworded(stored, line, expected, tmp_path):
    muse = home_with(stored, tmp_path)
    muse.review.accept("proposal-5", text="other words")
    field = "content" if stored["kind"] == "fragment" else stored["editable"]
    assert holds(muse.to_json(run_line(muse, line).value), expected | {field: "other words"})
