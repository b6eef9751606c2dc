from datetime import timedelta

import pytest

from muse.core.errors import MuseError

from ..conftest import ids


def test_ready_tasks_are_delegated_ones_first_and_then_by_priority(mind, scout):
    normal, high = scout.tasks.create("Normal"), scout.tasks.create("High", priority="high")
    scout.tasks.create("Blocked", depends_on=[normal.id])
    delegated = mind.tasks.create("Delegated", assigned_tenant="Scout", priority="low")
    assert (ids(scout.tasks.ready()), mind.tasks.ready()) == ([delegated.id, high.id, normal.id], [])
    assert (delegated.id, ids(mind.tasks.visible())) == ("task-4", ["task-4"])


def test_a_scheduled_task_opens_at_its_time(mind, clock):
    task = mind.tasks.create("Later", scheduled_wake=clock.utc() + timedelta(hours=1))
    assert (task.status, mind.tasks.open_due()) == ("scheduled", 0)
    clock.advance(timedelta(hours=1))
    assert (mind.tasks.open_due(), mind.tasks.get(task.id).status) == (1, "open")


def test_a_dependency_blocks_an_agent_until_it_is_done_and_cannot_form_a_cycle(mind, as_agent):
    first = mind.tasks.create("First")
    second = mind.tasks.create("Second", depends_on=[first.id])
    with pytest.raises(MuseError, match="cycle"):
        mind.tasks.update(first.id, depends_on=[second.id])
    with as_agent():
        with pytest.raises(MuseError, match="blocked"):
            mind.tasks.complete(second.id)
        mind.tasks.complete(first.id)
        assert mind.tasks.complete(second.id).status == "done"


def test_an_assignee_cannot_rewrite_a_task_and_its_owner_gets_a_handoff(mind, scout, as_agent):
    task = mind.tasks.create("Survey", assigned_tenant="scout")
    with as_agent():
        with pytest.raises(MuseError, match="assignee"):
            scout.tasks.update(task.id, title="Nap")
        scout.tasks.complete(task.id, "Three sites")
    [letter] = mind.letters.received()
    assert (letter.letter_type, letter.content) == ("handoff", f"Done: Survey ({task.id})\nThree sites")


def test_a_review_goes_to_another_mind_and_waits_for_the_work(mind, scout):
    work, review = mind.tasks.create_dual("Draft")
    assert (review.doer, review.blocked_by, scout.tasks.reviewed_by(review)) == ("scout", (work.id,), work)
    with pytest.raises(MuseError, match="another mind"):
        mind.tasks.create_dual("Draft again", mind.name)
    assert len(mind.tasks.list()) == 2
