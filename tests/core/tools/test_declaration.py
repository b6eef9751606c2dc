from collections.abc import Sequence
from typing import Annotated, Literal

import jsonschema
import msgspec
import pytest

from muse.core.errors import UsageError
from muse.core.tools import catalog
from muse.core.tools.declaration import AREAS, Result, Tool
from muse.core.tools.parsing import parse_call
from muse.core.tools.schema import Between


class Step(msgspec.Struct):
    title: str
    hours: int = 1


TOOL = Tool("walk", "Walks.", "plans", default="plan", aliases={"place": "to"})


@TOOL.action("plan")
def plan(
    muse,
    to: str,
    km: Annotated[int, Between(1, 50)] = 5,
    pace: Literal["slow", "very_fast"] | None = None,
    wet: bool = False,
    stops: Sequence[str] = (),
    steps: Sequence[Step] = (),
    from_: str = "",
):
    return Result({"from": from_})


@TOOL.action("list", "reads")
def listed(muse, pace: Literal["slow", "any"] = "any", limit: int = 5):
    return Result([])


@pytest.mark.parametrize(
    ("sent", "read"),
    [
        ({"km": "7"}, {"km": 7}),
        ({"km": 7.0}, {"km": 7}),
        ({"km": None, "pace": "", "wet": "null"}, {}),
        ({"to": 42}, {"to": "42"}),
        ({"pace": "Very fast"}, {"pace": "very_fast"}),
        ({"wet": "True"}, {"wet": True}),
        ({"stops": "the mill, then home"}, {"stops": ("the mill, then home",)}),
        ({"stops": '["a", null, 2]'}, {"stops": ("a", "2")}),
        ({"stops": "[Smile] inn"}, {"stops": ("[Smile] inn",)}),
        ({"steps": '{"title": "rest", "hours": "2"}'}, {"steps": (Step("rest", 2),)}),
        ({"to": None, "place": "sea"}, {"to": "sea"}),
        ({"action": " PLAN "}, {}),
    ],
)
def test_what_models_really_send_is_understood(sent, read):
    assert parse_call(TOOL, {"to": "town"} | sent).values == {"to": "town"} | read


@pytest.mark.parametrize(
    ("sent", "repair"),
    [
        ({}, "Add the required `to`"),
        ({"action": "lst"}, "Did you mean `list`? Set `action` to one of: plan, list"),
        ({"to": "x", "stop": "y"}, "Did you mean `stops`?"),
        ({"to": "x", "km": 99}, "from 1 to 50, not 99"),
        ({"to": "x", "km": True}, "whole number"),
        ({"to": "x", "km": "1e999"}, "whole number"),
        ({"to": ["x"]}, "`to` must be a string"),
        ({"to": "x", "pace": "brisk"}, "one of slow, very_fast"),
        ({"to": "x", "steps": [{"hours": 1}]}, "`steps[0].title`"),
        ("{to: x}", "not JSON"),
        ([1], "JSON object"),
        ({"to": "\ud800"}, "whole characters"),
        ({"to": "字" * 340_000}, "1 MB"),
        ('{"to": ' + "[" * 101 + "]" * 101 + "}", "limit of 100"),
        ({"to": "x", "stops": "[" * 5000 + "]" * 5000}, "limit of 100"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_wrong_call_is_told_how_to_repair_itself(sent, repair):
    with pytest.raises(UsageError) as caught:
        parse_call(TOOL, sent)
    assert repair in str(caught.value)


def test_an_argument_of_another_action_is_set_aside_and_named():
    assert parse_call(TOOL, {"action": "list", "to": "town"}).ignored == ("to",)


def test_a_keyword_can_name_an_argument():
    request = parse_call(TOOL, {"to": "x", "from": "home"})
    assert request.action.run(None, request.values).value == {"from": "home"}


def test_one_flat_schema_allows_every_action():
    assert TOOL.schema["properties"]["pace"] == {"type": "string", "enum": ["slow", "very_fast", "any"]}
    assert "list(pace?, limit?)" in TOOL.description


def test_every_declared_tool_has_a_valid_schema_and_a_description():
    tools = catalog.list_tools(AREAS)
    assert len({tool.name for tool in tools}) == len(tools) >= 9
    for tool in tools:
        jsonschema.Draft202012Validator.check_schema(tool.schema)
        assert tool.summary and len(tool.description) <= 2048, tool.name
        assert catalog.find_tool(tool.name, AREAS).name == tool.name
