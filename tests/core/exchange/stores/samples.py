"""A small made-up Nodecode store."""

import json


def _made(record_id, day, **fields):
    at = f"2026-10-{day:02}T08:00:00Z"
    return {"id": record_id, "created": at, "updated": at, "revision": 1, **fields}


STATE = {
    "version": 1,
    "next": {"goal": 9, "topic": 2, "idea": 2, "feed": 3, "reminder": 3},
    "preferences": {"feed_brief": "Gardens", "updated": "2026-10-01T08:00:00Z"},
    "goals": [
        _made("goal-1", 1, title="Plant the hedge", deadline="2026-11-30", status="active", progress=40),
        _made("goal-4", 2, title="修好屋顶 [WIP]", deadline="before winter", status="active"),
    ],
    "topics": [_made("topic-1", 3, title="compost", expires="2026-12-01T08:00:00Z")],
    "ideas": [_made("idea-1", 4, title="Borrow a spade", goal_id="goal-1", sources=["https://example.org/spade"])],
    "feed": [
        _made("feed-1", 5, key="slugs", title="Slugs", content="Beer.", position=3, deleted=True, revision=4),
        _made("feed-2", 6, key="yew", title="Yew", content="# Slow\n\n但是长寿。", goal_id="goal-1", position=0),
    ],
    "reminders": [
        _made("reminder-1", 7, text="Order bulbs", due="2026-11-20T01:00:00Z", status="pending", goal_id="goal-1"),
        _made("reminder-2", 8, text="Oil the gate", due="2026-11-21T01:00:00Z", status="pending", goal_id="goal-2"),
    ],
}


def _about(number, name, text, **fields):
    return {"id": number, "contact": name, "key": name.lower(), "text": text, **fields}


MEMORY = {
    "version": 1,
    "next_id": 7,
    "notes": [
        _about(1, "Noor", "moving in October", kind="plan", at=1789000000, source="typed"),
        _about(2, "老周", "喜欢龙井", kind="fact", at=1789100000, source="seen"),
    ],
    "drafts": [_about(4, "Noor", "Settled in?", status="open", created=1794100000, updated=1794100000)],
}


def write(folder, state=STATE, memory=MEMORY):
    for name, data in (("muse/state.json", state), ("wechat/memory.json", memory)):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(data, ensure_ascii=False), "utf-8")
    return folder
