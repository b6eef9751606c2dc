import json
from contextlib import asynccontextmanager

import pytest

from tests.server.clients import TOKEN, ask, manage, over_http, over_stdio, serving


@asynccontextmanager
async def connected(transport, mode):
    if transport == "stdio":
        async with over_stdio(mode=mode) as client:
            yield client
    else:
        with serving(MUSE_TOKEN=TOKEN) as url:
            async with over_http(url, mode=mode) as client:
                yield client


async def run_every_action(client):
    assert (await manage(client, "goal_create", title="Choose a bicycle", deadline="month-end"))["id"] == "goal-1"
    assert (await manage(client, "goal_update", id="goal-1", progress="40", expected_revision=1))["progress"] == 40
    assert (await manage(client, "interest_record", title="cargo bikes", expires_days=3))["id"] == "topic-1"
    assert (await manage(client, "idea_add", title="Rent one", goal_id="goal-1"))["goal_id"] == "goal-1"
    added = await manage(
        client, "feed_add", title="长尾车", content="正文", sources="https://x.org", topic_id="topic-1"
    )
    assert added["sources"] == ["https://x.org"]
    assert (await manage(client, "feed_update", id="feed-1", feedback="more"))["revision"] == 2
    assert [each["title"] for each in (await manage(client, "feed_list", query="长尾"))["results"]] == ["长尾车"]
    assert (await manage(client, "content_read", id="feed-1"))["content"] == "正文"
    assert (await manage(client, "notification_add", text="Pay", due="tomorrow 3pm"))["due"].startswith("2026-11-11T15")
    assert (await manage(client, "notification_resolve", id="reminder-1", action="done"))["status"] == "resolved"
    assert await manage(client, "preferences", feed_brief="Bicycles") == {"feed_brief": "Bicycles"}
    assert (await manage(client, "forget", id="1", kind="idea"))["id"] == "idea-1"
    assert len((await manage(client, "context", section="goals"))["results"]) == 1
    assert (await manage(client, "status"))["ideas"] == 0


async def run_every_people_tool(client):
    assert (await ask(client, "wechat_note", contact="Lin", text="new job", at="-30d"))["id"] == 1
    assert (await ask(client, "wechat_search", query="job"))["results"][0]["contact"] == "Lin"
    assert (await ask(client, "wechat_followups"))["results"][0]["days_quiet"] == 30
    assert (await ask(client, "wechat_draft", contact="Lin"))["status"] == "open"
    assert len((await ask(client, "wechat_brief", contact="lin"))["drafts"]) == 1
    assert (await ask(client, "wechat_report", days=60))["notes"] == 1
    assert (await ask(client, "wechat_touch", contact="Lin"))["days_quiet"] == 0
    assert (await ask(client, "wechat_person", contact="Lin", every="14", tag="school"))["every"] == 14


@pytest.mark.parametrize(("transport", "mode"), [("stdio", "auto"), ("http", "auto"), ("http", "legacy")])
async def test_a_real_client_runs_every_action_and_tool(muse, transport, mode):
    async with connected(transport, mode) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert len(tools["muse_manage"].input_schema["properties"]["action"]["enum"]) == 14
        assert tools["wechat_brief"].annotations.read_only_hint and tools["muse_manage"].annotations.destructive_hint
        assert not tools["wechat_note"].annotations.read_only_hint
        assert all(word in client.instructions for word in ("goal", "interest", "idea", "note"))
        await run_every_action(client)
        await run_every_people_tool(client)
        wrong = await client.call_tool("muse_manage", {"action": "goal_add"})
        assert wrong.is_error and "goal_create" in wrong.content[0].text

        muse.configure("areas", "plans")
        assert [tool.name for tool in (await client.list_tools(cache_mode="bypass")).tools] == ["muse_manage"]
        assert (await client.call_tool("wechat_brief", {"contact": "Lin"})).is_error
    assert {change.actor for change in muse.history()} == {"agent"}


def test_stdio_prints_only_the_protocol_outlives_a_bad_line_and_answers_before_it_ends(shell):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    lines = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "muse_manage", "arguments": {"action": "status"}}},
    ]
    sent = "\nnot json\n".join(json.dumps({"jsonrpc": "2.0"} | each) for each in lines) + "\n"
    answers = {each["id"]: each for each in map(json.loads, shell("mcp", stdin=sent).stdout.splitlines())}
    assert answers[2]["result"]["structuredContent"]["goals"] == 0
