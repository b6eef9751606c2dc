"""A real client calls every action and tool, over each transport, while a dashboard is open on the same home."""

import json
from contextlib import asynccontextmanager

import pytest

from tests.conftest import MUSE
from tests.server.mcp.clients import TOKEN, ask, manage, over_http, over_stdio, serving
from tests.tui.terminal import Terminal


@asynccontextmanager
async def connected(transport):
    if transport == "stdio":
        async with over_stdio() as client:
            yield client
    else:
        with serving(MUSE_TOKEN=TOKEN) as url:
            async with over_http(url) as client:
                yield client


class Watched:
    """A client that notes its calls, and the words that each must bring to the screen or take from it."""

    def __init__(self, client, dashboard):
        self.client, self.dashboard = client, dashboard
        self.called, self.expected = set(), {}

    async def __call__(self, name, /, shows=None, hides=None, **arguments):
        if words := shows or hides:
            assert (words in self.dashboard.text) == bool(hides)
            self.expected[words] = bool(shows)
        self.called.add(name)
        result = await (ask if name.startswith("wechat_") else manage)(self.client, name, **arguments)
        return result.get("results", result)

    def look(self):
        """Wait until the screen shows every change since the last look."""
        expected, self.expected = self.expected, {}
        self.dashboard.until(lambda: {words: words in self.dashboard.text for words in expected} == expected, expected)


async def add(do):
    assert (await do("goal_create", title="Choose a bicycle", shows="Choose a bicycle"))["id"] == "goal-2"
    assert (await do("interest_record", title="cargo bikes", expires_days=3, shows="cargo bikes"))["id"] == "topic-1"
    assert (await do("idea_add", title="Rent one", goal_id="goal-2", shows="Rent one"))["goal_id"] == "goal-2"
    errand = await do("notification_add", text="Pay the rent", due="tomorrow 3pm", shows="Pay the rent")
    assert errand["due"].startswith("2026-11-11T15")
    added = await do("feed_add", title="Longtails", content="正文", sources="https://x.org", shows="Longtails")
    assert added["sources"] == ["https://x.org"]
    assert (await do("wechat_note", contact="Lin", text="new job", at="-30d", shows="new job"))["id"] == 1
    assert (await do("wechat_draft", contact="Lin", text="Lunch soon?", shows="Lunch soon?"))["status"] == "open"


async def read(do):
    assert len(await do("context", section="goals")) == 2
    assert (await do("status"))["ideas"] == 1
    assert [each["title"] for each in await do("feed_list", query="正文")] == ["Longtails"]
    assert (await do("content_read", id="feed-1"))["content"] == "正文"
    assert (await do("wechat_search", query="job"))[0]["contact"] == "Lin"
    assert (await do("wechat_followups"))[0]["days_quiet"] == 30
    assert len((await do("wechat_brief", contact="lin"))["drafts"]) == 1
    assert (await do("wechat_report", days=60))["notes"] == 1


async def change(do):
    assert (await do("goal_update", id="goal-1", progress="40", expected_revision=1, shows="40%"))["progress"] == 40
    assert (await do("forget", id="1", kind="idea", hides="Rent one"))["id"] == "idea-1"
    assert (await do("notification_resolve", id="reminder-1", hides="Pay the rent"))["status"] == "resolved"
    assert (await do("feed_update", id="feed-1", title="Box bikes", shows="Box bikes"))["revision"] == 2
    assert (await do("wechat_touch", contact="Lin", hides="30d"))["days_quiet"] == 0
    assert (await do("wechat_person", contact="Lin", every="14", birthday="--11-11", shows="birthday"))["every"] == 14


async def clear_and_steer(do):
    await do("notification_add", text="Call the vet", due="tomorrow 4pm")
    await do("notification_update", id="reminder-2", text="Call the bank", shows="Call the bank")
    assert (await do("refile", id="reminder-2", to="todo"))["id"] == "todo-1"
    assert (await do("wechat_edit", action="draft", id=2, status="sent", hides="Lunch soon?"))["sent"]
    assert (await do("wechat_relate", contact="Mia", relation="daughter", of="Lin", shows="Mia"))["of"] == "Lin"
    assert (await do("wechat_gift", contact="Lin", text="a teapot"))["kind"] == "idea"
    assert (await do("feed_update", id="feed-1", delete=True, hides="Box bikes"))["deleted"]
    assert (await do("preferences", feed_brief="Ferries"))["feed_brief"] == "Ferries"


@pytest.mark.parametrize("transport", ["stdio", "http"])
async def test_a_real_client_runs_every_action_and_tool_and_the_dashboard_shows_each_change(muse, transport):
    muse.goals.add("Already here", priority="high")
    with Terminal([MUSE], size=(160, 40)) as dashboard:
        async with connected(transport) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            assert tools["wechat_brief"].annotations.read_only_hint
            assert tools["muse_manage"].annotations.destructive_hint
            assert not tools["wechat_note"].annotations.read_only_hint
            assert all(word in client.instructions for word in ("goal", "interest", "idea", "note"))

            dashboard.see("Already here")
            do = Watched(client, dashboard)
            for errands in (add, read, change, clear_and_steer):
                await errands(do)
                do.look()
            dashboard.send("2b")  # The brief has no row: the Feed's key shows it.
            dashboard.see("Ferries")
            actions = tools["muse_manage"].input_schema["properties"]["action"]["enum"]
            assert do.called == {*actions, *(name for name in tools if name.startswith("wechat_"))}
            assert len(do.called) == 16 + 11
            assert {change.actor for change in muse.history()[:-1]} == {"agent"}

            wrong = await client.call_tool("muse_manage", {"action": "goal_add"})
            assert wrong.is_error and "goal_create" in wrong.content[0].text
            muse.configure("areas", "plans")
            assert {tool.name[:5] for tool in (await client.list_tools(cache_mode="bypass")).tools} == {"muse_"}
            assert (await client.call_tool("wechat_brief", {"contact": "Lin"})).is_error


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


@pytest.mark.parametrize(
    ("method", "params", "key"),
    [("resources/read", {"uri": "muse://today"}, "contents"), ("prompts/get", {"name": "weekly_review"}, "messages")],
)
def test_stdio_answers_a_resource_or_a_prompt_before_it_ends(shell, method, params, key):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    lines = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": method, "params": params},
    ]
    sent = "".join(json.dumps({"jsonrpc": "2.0"} | each) + "\n" for each in lines)
    assert json.loads(shell("mcp", stdin=sent).stdout.splitlines()[-1])["result"][key]
