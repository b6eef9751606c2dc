"""Nothing that one mind holds in private shows in another's results, errors, dreams, wakes or proposals."""

from datetime import timedelta

from muse.core.mind.upkeep import run_upkeep
from muse.core.tools import catalog
from muse.core.tools.call import call

from .conftest import ids, traces

PRIVATE = "zyzzyva"
PROBE = "zyzz"
SECRETS = (
    *[("observe", {"content": f"the {PRIVATE} sleeps", "entity_name": PRIVATE, "charge": [PRIVATE], "grip": "iron"})]
    * 2,
    ("observe", {"content": f"Lin saw a {PRIVATE}", "entity_name": "Lin", "somatic": PRIVATE, "territory": "kin"}),
    ("link", {"action": "create", "source_id": "1", "target_id": "3"}),
    *(("identity", {"action": "seed", "name": f"{PRIVATE} {n}", "content": PRIVATE}) for n in (1, 2)),
    ("loop", {"action": "paradox", "content": PRIVATE, "linked_entity_ids": ["core-1", "core-2"]}),
    ("vow", {"action": "create", "content": PRIVATE}),
    ("anchor", {"action": "create", "content": PRIVATE, "triggers_memory_id": "1"}),
    ("state", {"mood": PRIVATE}),
    ("relate", {"action": "feel", "entity": "Lin", "feeling": PRIVATE}),
    ("desire", {"action": "create", "want": PRIVATE}),
    ("wake_log", {"action": "log", "summary": PRIVATE}),
    (
        "context",
        {
            "action": "set",
            "summary": f"We decided on {PRIVATE}",
            "extract_facts": True,
            "recall_contracts": [{"title": PRIVATE, "scope": "proposal"}],
        },
    ),
    ("letter", {"action": "write", "content": PRIVATE}),
    ("letter", {"action": "write", "content": PRIVATE, "to": "stranger"}),
    ("letter", {"action": "write", "content": PRIVATE, "to": "user"}),
    ("task", {"action": "create", "title": PRIVATE, "priority": "burning"}),
    ("task", {"action": "create", "title": PRIVATE, "assigned_tenant": "stranger"}),
    ("task", {"action": "create", "title": "shared", "assigned_tenant": "scout", "depends_on": ["task-1"]}),
    ("project", {"action": "create", "name": PRIVATE}),
    ("agent", {"action": "create", "name": PRIVATE}),
    ("runtime", {"action": "trigger"}),
    ("runtime", {"action": "log_run", "summary": PRIVATE}),
    ("runtime", {"action": "set_session", "session_id": PRIVATE}),
    ("trigger", {"action": "set", "type": "no_contact", "config": {"hours": 1, "message": PRIVATE}}),
    ("consent", {"action": "grant", "domain": "emotional_tracking"}),
)


def value_for(argument, probe):
    schema = argument.type.schema
    return schema["enum"][0] if "enum" in schema else [probe] if schema.get("type") == "array" else probe


def test_no_action_of_any_tool_shows_or_changes_another_minds_secrets(muse, home, clock, tool, observe, scout):
    muse.notes.add("Lin", "tea")
    for name, arguments in SECRETS:
        tool(name, **arguments)
    observe("Lin sleeps", mind=scout, entity_name="Lin", territory="craft")
    clock.advance(timedelta(days=8))
    run_upkeep(muse.store, muse.minds(), force=True)
    assert PRIVATE in str(tool("wake")) and PRIVATE in str(tool("propose", action="list"))
    before = [record for table in muse.store.tables("mind/companion") for record in table.all()]
    waiting, tools = muse.review.list(), catalog.list_tools(muse.settings.server.areas)
    assert sum(each.name.startswith("mind_") for each in tools) == 33
    for each in tools:
        for action in each.actions.values():
            # Ask by number, by a piece of the secret and by a shared name; with the required arguments, then more.
            for probe, optional in (
                ("1", ()),
                ("2", ("id",)),
                (PROBE, ("id", "query", "name", "seed")),
                ("Lin", ("entity",)),
            ):
                given = {a.name: value_for(a, probe) for a in action.arguments if a.required or a.name in optional}
                given = {each.envelope: given} if each.envelope else given
                with muse.store.rehearsal():
                    answer = call(
                        muse, each.name, given | ({each.selector: action.name} if each.selector else {}), mind=scout
                    )
                    after = [record for table in muse.store.tables("mind/companion") for record in table.all()]
                    assert (after, muse.review.list()[: len(waiting)]) == (before, waiting), (each.name, action.name)
                assert PRIVATE not in answer.text + str(answer.structured), (each.name, action.name, probe)
                assert "fault of its own" not in answer.text, (each.name, action.name, probe)
    assert PRIVATE.encode() not in (home / "mind" / "scout.json").read_bytes()


def test_only_craft_and_philosophy_are_proposed_to_another_mind(muse, home, line, tool, observe, scout):
    own = observe("Sharpen the chisel before cutting dovetail joints", territory="craft")
    observe("Grandmother hides walnut biscuits behind the radio", territory="craft")
    observe("Dovetail joints need a sharp CHISEL and patience", territory="craft", mind=scout, tags=["PRIVATE"])
    observe("PRIVATE grandmother hides walnut biscuits behind the radio", territory="kin", mind=scout)
    for _ in range(2):
        run_upkeep(muse.store, muse.minds(), force=True)
    (proposal,) = tool("propose", action="list")["results"]
    assert "CHISEL" in proposal["title"]
    tool("propose", action="review", proposal_id=proposal["id"], decision="accept")
    assert ids(tool("link", action="trace", id=own)) == ["memory-3"]
    assert b"PRIVATE" not in (home / "mind" / "companion.json").read_bytes() + (home / "review.json").read_bytes()
    line("/muse forget memory-1 --purge --mind scout")
    assert traces(home, "CHISEL") == []


def test_two_agents_that_come_to_the_same_are_proposed_as_a_link(muse, tool, observe):
    for name in ("Reader", "Editor"):
        tool("agent", action="create", name=name)
    observe("The kitchen scenes repeat each other", entity_name="Reader")
    observe("Both kitchen scenes repeat one point", entity_name="Editor")
    for _ in range(2):
        run_upkeep(muse.store, muse.minds(), force=True)
    (proposal,) = muse.review.list()
    assert (proposal.kind, proposal.about) == ("convergence", ("memory-1", "memory-2"))
