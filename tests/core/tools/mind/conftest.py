"""Calling the mind's tools as an agent does."""

import pytest

from muse.core.tools.call import call


@pytest.fixture
def tool(muse):
    """Call `mind_NAME` and give the facts of its structured result."""

    def run(name, /, mind=None, **arguments):
        answer = call(muse, f"mind_{name}", arguments, mind=mind)
        assert not answer.is_error, answer.text
        return {key: value for key, value in answer.structured.items() if key != "notice"}

    return run


@pytest.fixture
def refused(muse):
    """Call `mind_NAME`, which must refuse, and give what it says."""

    def run(name, /, mind=None, **arguments):
        answer = call(muse, f"mind_{name}", arguments, mind=mind)
        assert answer.is_error, answer.text
        return answer.text

    return run


@pytest.fixture
def observe(tool):
    """Keep a memory and give its id."""
    return lambda content, **fields: tool("observe", content=content, **fields)["id"]


def ids(result, key="results"):
    return [each["id"] for each in result[key]]


def traces(home, words):
    """The files anywhere in the home that hold `words`."""
    return [str(path) for path in home.rglob("*") if path.is_file() and words.encode() in path.read_bytes()]


@pytest.fixture
def scout(muse):
    """A second mind, and a third that is never meant to hear of anything."""
    muse.configure("tenants", "scout stranger")
    return "scout"


@pytest.fixture
def task(tool):
    """Keep a task and give its id."""
    return lambda title, **fields: tool("task", action="create", title=title, **fields)["id"]
