"""Importing MUSE Brain's SQLite file."""

import json
import random
from contextlib import closing

import pytest

from muse.core.errors import MuseError
from muse.core.exchange.format import ImportOptions
from muse.core.exchange.importing import import_all
from muse.core.tools.call import call

from .samples import build_collections, observation, open_store


@pytest.fixture
def path(tmp_path):
    (tmp_path / "brain").mkdir()
    return tmp_path / "brain" / "muse-brain.sqlite"


@pytest.fixture
def bring(muse, path):
    def run(tenants=None, **options):
        open_store(path, tenants or build_collections()).close()
        return import_all(muse, [path], ImportOptions(**options))[0]

    return run


def ask(muse, name, **arguments):
    answer = call(muse, f"mind_{name}", arguments, tools="brain")
    assert not answer.is_error, answer.text
    return answer.structured


def test_every_tenant_becomes_a_mind_and_references_follow(muse, bring):
    muse.mind().observe("Here first")
    assert bring().format == "brain" and muse.mind_names == ["companion", "rainer"]
    mind, rainer = muse.mind(), muse.mind("rainer")
    swarm = mind.detail("swarm settled")
    assert (swarm.memory.entity, swarm.memory.details) == (muse.people.get("Ines").id, {"mood": "elated"})
    assert (swarm.memory.grip, swarm.memory.phase, swarm.memory.at.isoformat()[:10]) == (
        "strong",
        "active",
        "2026-03-01",
    )
    assert [(each.memory.mode, each.link.bidirectional) for each in swarm.links] == [("journal", True)]
    assert (swarm.versions[0].content, swarm.anchors[0].content) == ("A swarm", "pear tree")
    assert mind.detail("Smoke").notes[0].note == "Use pine needles"
    core = mind.identity.core("Care")
    assert (core.evidence[0].memory_id, core.challenges[0].text, core.history[0].reason) == (
        "memory-3",
        "Dropped a frame",
        "Stung",
    )
    assert [each.feeling for each in mind.list_feelings("Ines")] == ["fond", "wary"]
    assert [each.to_whom for each in mind.identity.vows()] == ["the bees"]
    assert {task.id: task.blocked_by for task in rainer.tasks.list()} == {"task-1": ("task-2",), "task-3": ()}
    assert [(each.sender, each.read) for each in rainer.letters.received()] == [("companion", False)]
    assert [each.content for each in rainer.memories.all()] == ["Wax melts at 62 degrees"]
    assert (mind.run_log.policy().daily_wake_budget, mind.run_log.runs()[0].status) == (3, "died")
    assert (mind.projects.get("Apiary").summary, mind.agents.get("Counter").skills) == ("Three hives", ("counting",))


def test_the_dialect_reads_back_what_came_in(muse, bring):
    bring()
    assert ask(muse, "search", query="pear tree")["results"][0]["id"] == "memory-1"
    assert ask(muse, "desire", action="list")["desires"][0]["detail"] == "Still warm"
    assert ask(muse, "loop", action="list", mode="learning_objective")["total_active"] == 1
    assert ask(muse, "state")["momentum"]["current_charges"] == ["zeal"]
    assert ask(muse, "trigger", action="list")["triggers"][0]["config"] == {"hours": 72}
    assert ask(muse, "wake_log", action="read")["wakes"][0]["iron_pulls"] == ["memory-1"]
    assert ask(muse, "runtime", action="trigger")["runner_contract"]["resume_session_id"] == "s-9"


def test_what_has_no_place_is_reported_and_consent_is_not_carried_over(muse, bring):
    assert [each.where for each in bring().skipped] == [
        "companion, links, l3",
        "companion, weather_notes",
        "companion, 1 embedding",
        "companion, consent (bonded, emotional_tracking)",
    ]
    assert (muse.mind().consent.level(), muse.mind().consent.grants()) == ("stranger", [])


def test_a_second_import_adds_nothing_even_after_edits(muse, bring):
    first = bring()
    again = bring()
    assert (again.added, again.updated, again.skipped) == ({}, {}, first.skipped)
    mind = muse.mind()
    mind.edit("Smoke", content="Cool smoke calms them")
    mind.tasks.update("Spin", title="Spin all frames")
    mind.subjects.update("Apiary", name="The hives")
    mind.identity.evolve("Care", "I wait", name="Calm")
    again = bring()
    assert (again.added, again.updated) == ({}, {})
    assert mind.tasks.get("task-2").title == "Spin all frames"


def test_a_later_file_brings_what_is_new_and_what_changed_there(muse, bring):
    bring()
    later = build_collections()
    later["companion"]["observations"].append(observation("o4", "Smoke calms the hive"))
    later["rainer"]["tasks"][0] |= {"status": "done", "updated_at": "2026-04-01T00:00:00Z"}
    result = bring(later)
    assert (result.added, result.updated) == ({"memories": 1}, {"tasks": 1})


def test_what_is_here_already_is_not_overwritten(muse, bring):
    muse.mind().identity.seed("Care", "My own words")
    muse.mind().run_log.set_policy("explore")
    kept = [each.why for each in bring().skipped if "already" in each.why]
    assert kept == ["core-1 is here already, and was kept", "policy-1 is here already, and was kept"]
    assert muse.mind().identity.core("Care").content == "My own words"


def test_a_dry_run_changes_nothing_and_one_undo_takes_it_back(muse, bring):
    assert bring(dry_run=True).added["memories"] == 3 and muse.mind_names == ["companion"]
    bring()
    muse.undo()
    assert not any(len(table) for area in muse.store.stamps() for table in muse.store.tables(area))


def test_a_running_store_is_read_with_its_log_and_left_as_it_is(muse, path):
    with closing(open_store(path, build_collections())):
        before = {each.name: each.read_bytes() for each in path.parent.iterdir()}
        (result,) = import_all(muse, [path.parent])
        assert result.added["memories"] == 3 and not [each for each in result.skipped if "sqlite" in each.where]
        assert {each.name: each.read_bytes() for each in path.parent.iterdir()} == before


def test_damage_is_reported_and_an_odd_value_loses_no_words(muse, bring, path):
    rows = [observation("o1", "Kept", territory="garden"), {"id": "o2"}, 7, observation("o3", "x" * 100_001)]
    result = bring({"companion": {"observations": rows, "tasks": "[{"}, "../up": {"tasks": []}})
    assert len(result.skipped) == 5 and muse.mind_names == ["companion"]
    assert muse.mind().memories.get("Kept").details == {"imported_territory": "garden"}
    path.write_bytes(path.read_bytes()[:5_000])
    with pytest.raises(MuseError, match="copy the file"):
        import_all(muse, [path])


def test_no_value_of_another_type_crashes_the_import_or_the_tools(muse, bring):
    rng, odd = random.Random(1), [None, "", "x", -1, 1e300, True, [], [[]], [None], {}, {"a": [1]}, "0001-01-01"]
    for _ in range(25):
        tenants = build_collections()
        for collection in tenants["companion"].values():
            for row in collection if isinstance(collection, list) else [collection]:
                row[rng.choice(list(row))] = rng.choice(odd)
        with muse.store.rehearsal():
            json.dumps(muse.to_json(bring({"companion": tenants["companion"]})))
            for name in ("wake", "query", "state"):
                ask(muse, name)


@pytest.mark.parametrize("territory", ["CRAFT", " craft ", "craft.", "ｃｒａｆｔ"])
def test_a_choice_is_read_in_any_spelling_and_words_stay_as_written(muse, bring, territory):
    bring({"companion": {"observations": [observation("o1", "Smoke CALMS the hive.", territory=territory)]}})
    memory = muse.mind().detail("memory-1").memory
    assert (memory.territory, memory.content, memory.details) == ("craft", "Smoke CALMS the hive.", None)
