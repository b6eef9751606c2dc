"""Calling the tools as a program written for MUSE Brain does."""

import json

import pytest

from muse.core.tools.call import call


@pytest.fixture
def brain(muse):
    """Call `mind_NAME`, and parse the text of its reply."""
    muse.configure("tenants", "rainer")

    def run(name, action=None, /, mind=None, **arguments):
        arguments |= {"action": action} if action else {}
        answer = call(muse, f"mind_{name}", arguments, mind=mind, tools="brain")
        assert not answer.is_error, answer.text
        assert json.loads(answer.text) == answer.structured
        return answer.structured

    return run


@pytest.fixture
def refused(muse):
    """Call `mind_NAME`, which must refuse, and give the error."""

    def run(name, action=None, /, **arguments):
        answer = call(muse, f"mind_{name}", arguments | ({"action": action} if action else {}), tools="brain")
        assert answer.is_error, answer.text
        return json.loads(answer.text)["error"]

    return run


@pytest.fixture
def studio(brain, muse):
    """A mind with one or two of everything."""
    brain("observe", content="The kiln cracked a bowl", territory="craft", entity_name="Kiln", charge=["grief"])
    brain("observe", content="The kiln is by the harbour", grip="strong", salience="background")
    brain("link", "create", source_id="memory-1", target_id="memory-2")
    brain("entity", "create", name="Harbour", entity_type="place", tags=["coast"])
    for name in ("Patience", "Candour"):
        brain("identity", "seed", name=name, content=f"{name} matters", category="stance")
    brain("vow", "create", content="I will label every tile")
    brain("anchor", "create", content="first ferry", triggers_memory_id="memory-2")
    brain("desire", "create", want="To glaze in celadon")
    brain("loop", "open", content="Why does it crack")
    brain("task", "create", title="Order clay")
    brain("project", "create", name="Tea set")
    brain("agent", "create", name="Proofreader")
    brain("letter", "write", content="The cups are drying", to_context="chat")
    return muse.mind()


def ids(rows):
    return [row["id"] for row in rows]
