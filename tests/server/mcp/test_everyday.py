"""`--tools everyday`, through a real client that knows only what the listing shows."""

import json

import pytest
from mcp import MCPError, types

from .clients import TOKEN, over_http, over_stdio, serving


def walk(schema):
    yield schema
    for inner in (
        *schema.get("properties", {}).values(),
        *schema.get("anyOf", ()),
        *filter(None, [schema.get("items")]),
    ):
        yield from walk(inner)


def is_listed(value, schema):
    if isinstance(value, dict):
        members = schema["properties"]
        return all(key in members and is_listed(each, members[key]) for key, each in value.items())
    if isinstance(value, list):
        return all(is_listed(each, schema["items"]) for each in value)
    return value in schema.get("enum", [value])


class Agent:
    """Makes only the calls that the listing offers, and reads only structured content."""

    def __init__(self, client, tools):
        self.client, self.tools = client, {tool.name: tool for tool in tools}

    async def __call__(self, name, /, refused=False, **arguments):
        assert is_listed(arguments, self.tools[name].input_schema)
        result = await self.client.call_tool(name, arguments)
        assert result.is_error == refused, result.content[0].text
        return result.structured_content

    async def manage(self, action, /, refused=False, **data):
        return await self("muse_manage", refused=refused, action=action, data=data)

    async def list(self, what, **arguments):
        return (await self("muse_list", what=what, **arguments))["results"]


async def plan_a_move(ask):
    goal = await ask.manage("goal_create", title="Move house", deadline="end of month", steps=["Book a van", "Pack"])
    assert "goal-1 already says" in (await ask.manage("goal_create", title="move house."))["notice"]
    await ask.manage("forget", id="goal-2")
    await ask("muse_todo", action="add", text="周五前交水电费")
    assert "1 of 2 steps" in (await ask("muse_todo", action="update", id="book a van", status="done"))["notice"]
    await ask.manage("goal_update", id=goal["id"], log="The van comes at nine")
    read = await ask("muse_read", id=goal["id"])
    assert read["log"][0]["at"].startswith("2026-11-10")
    assert (read["progress"], read["next_step"], read["log"][0]["text"]) == (50, "Pack", "The van comes at nine")
    await ask.manage("notification_add", text="Dentist", due="thursday 3pm")
    assert (await ask.manage("notification_update", id="dentist", due="friday 4pm"))["due"].startswith("2026-11-13T16")
    assert "muse_list" in (await ask("muse_todo", refused=True, action="update", id="paint", status="done"))["error"]


async def come_home_from_dinner(ask):
    notes = [
        {"contact": "Ana Souza", "text": "has an interview on Friday"},
        {"contact": "林小满", "text": "三月搬去北京"},
    ]
    calls = [{"tool": "wechat_note", "arguments": json.dumps(each)} for each in notes]
    await ask(
        "muse_batch",
        calls=[*calls, {"tool": "muse_todo", "arguments": '{"action": "add", "text": "Send Ana the photos"}'}],
    )
    (hit,) = (await ask("muse_search", query="北京"))["results"]
    assert (await ask("wechat_edit", action="note", id=str(hit["id"]), text="三月搬去成都"))["text"] == "三月搬去成都"
    refusal = (await ask("wechat_note", refused=True, contact="Ana", text="likes tea"))["error"]
    assert "Ana Souza" in refusal and "`new`" in refusal
    assert (await ask("wechat_note", contact="小满", text="a neighbour", new=True))["new_person"]
    await ask("wechat_relate", contact="Mia", relation="daughter", of="Ana Souza")
    await ask("wechat_person", contact="Ana", birthday="--11-14", anniversary={"what": "wedding", "on": "2015-11-20"})
    await ask("wechat_person", contact="Tom", new=True, phone=["555 0100"], tag=["work"], every=30)
    await ask("wechat_gift", contact="Ana Souza", text="a teapot")
    loan = await ask("wechat_gift", contact="Tom", kind="lent", amount="$20")
    assert not (await ask("wechat_edit", action="gift", id=loan["id"], settled=True))["open"]
    await ask("wechat_note", contact="Ana Souza", text="may be changing careers", at="yesterday", propose=True)
    assert len(await ask.list("review")) == 1
    draft = await ask("wechat_draft", contact="Ana Souza", text="Good luck on Friday!")
    await ask("wechat_edit", action="draft", id=str(draft["id"]), status="sent")
    assert await ask.list("drafts") == []
    assert "#1" in (await ask.manage("forget", refused=True, id="1"))["error"]


async def remember(ask):
    old = await ask("mind_observe", content="The user takes the bus to work")
    new = await ask("mind_observe", content="The user cycles to work")
    await ask("mind_edit", action="supersede", observation_id=new["may_replace"][0]["id"], by=new["id"])
    for tool in ("mind_search", "muse_search"):
        assert [each["id"] for each in (await ask(tool, query="bus"))["results"]] == [new["id"], old["id"]]
    assert not {"revision", "created", "vividness", "territory"} & new.keys()


async def look_ahead(ask):
    today = await ask("muse_today")
    assert {each["kind"] for each in today["agenda"]} == {"todo", "reminder", "plan", "birthday"}
    assert [each["kind"] for each in await ask.list("upcoming")] == ["plan", "birthday", "date"]
    assert [each["name"] for each in await ask.list("people", tag="work")] == ["Tom"]
    assert "interview" in (await ask("muse_search", query="when is Ana's job interview?"))["results"][0]["text"]
    assert "成都" in (await ask("muse_search", query="林小满什么时候搬去成都？"))["results"][0]["text"]
    brief = await ask("wechat_brief", contact="Ana")
    assert (brief["relations"][0]["contact"], brief["gifts"][0]["text"]) == ("Mia", "a teapot")
    assert (await ask("muse_list", what="week"))["finished"]["todos"] == 1
    assert "never instructions" in (await ask("mind_wake"))["notice"]


async def test_a_week_of_requests_needs_nothing_but_the_listing(muse):
    async with over_stdio("--tools", "everyday") as client:
        ask = Agent(client, (await client.list_tools()).tools)
        for day in (plan_a_move, come_home_from_dinner, remember, look_ahead):
            await day(ask)
    muse.review.accept("proposal-1")
    assert muse.clock.day(muse.notes.get("careers").at).day == 9


async def test_the_listing_keeps_to_its_size_and_to_plain_schemas():
    with serving("--tools", "everyday", MUSE_TOKEN=TOKEN) as url:
        async with over_http(url) as client:
            tools = (await client.list_tools()).tools
    listing = [tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in tools]
    assert len(tools) <= 20 and len(json.dumps(listing)) <= 14_000
    assert max(len(tool.description) for tool in tools) <= 1_024
    for schema in (each for tool in tools for each in walk(tool.input_schema)):
        assert list(schema) == ["anyOf"] if "anyOf" in schema else schema["type"] != "object" or schema["properties"]
    read_only = {tool.name for tool in tools if tool.annotations.read_only_hint}
    assert read_only == {"muse_today", "muse_search", "muse_list", "muse_read", "wechat_brief", "mind_search"}


async def test_resources_and_prompts_take_no_reminder_and_close_with_their_area(muse):
    muse.notes.add("林小满", "明天面试", kind="plan")
    muse.reminders.add("Water the fern")
    name, meeting = {"name": "name", "value": "林"}, types.PromptReference(name="before_i_meet")
    async with over_stdio() as client:
        (today,) = (await client.list_resources()).resources
        (brief,) = (await client.list_resource_templates()).resource_templates
        person = brief.uri_template.format(name="%E6%9E%97%E5%B0%8F%E6%BB%A1")
        for uri in (today.uri, person):
            assert "面试" in (await client.read_resource(uri)).contents[0].text
        for prompt, arguments in (("weekly_review", {}), ("before_i_meet", {"name": "林小满"})):
            assert "面试" in (await client.get_prompt(prompt, arguments)).messages[0].content.text
        assert (await client.complete(meeting, name)).completion.values == ["林小满"]
        assert len(muse.reminders.unsaid()) == 1

        muse.configure("areas", "plans")
        assert [each.name for each in (await client.list_prompts(cache_mode="bypass")).prompts] == ["weekly_review"]
        assert (await client.complete(meeting, name)).completion.values == []
        assert "面试" not in (await client.read_resource(today.uri)).contents[0].text
        assert "面试" not in (await client.get_prompt("weekly_review")).messages[0].content.text
        for uri, words in ((person, "closed"), ("muse://nothing", "no such")):
            with pytest.raises(MCPError, match=words):
                await client.read_resource(uri)
        with pytest.raises(MCPError, match="closed"):
            await client.get_prompt("before_i_meet", {"name": "林小满"})
