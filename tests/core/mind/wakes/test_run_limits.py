import pytest

from muse.core.errors import MuseError
from muse.core.mind.wakes.runs import run_file
from muse.core.mind.wakes.wake_scheduler import start_wake


@pytest.fixture(autouse=True)
def tally(home, mind, monkeypatch):
    """This process is the agent of a run, for as long as the tally file exists."""
    run = start_wake(mind, "impulse", lock="abc").run
    monkeypatch.setenv("MUSE_MIND", mind.name)
    monkeypatch.setenv("MUSE_RUN_ID", run.id)
    path = run_file(home, run.lock, "tally")
    path.parent.mkdir(exist_ok=True)
    path.touch()
    return path


@pytest.mark.parametrize(
    "delegate",
    [
        lambda tasks: tasks.create("Second", assigned_tenant="scout"),
        lambda tasks: tasks.create_dual("Second", assigned_tenant="scout"),
        lambda tasks: tasks.update("Own", assigned_tenant="scout"),
    ],
    ids=["create", "create_dual", "update"],
)
def test_the_task_service_refuses_a_second_delegation_until_the_first_is_done(mind, scout, delegate):
    mind.tasks.create("Own")
    first = mind.tasks.create("First", assigned_tenant="scout")
    before = mind.tasks.list()
    with pytest.raises(MuseError, match="1 delegated task"):
        delegate(mind.tasks)
    assert mind.tasks.list() == before
    scout.tasks.complete(first.id)
    delegate(mind.tasks)
    assert len(scout.tasks.list()) == 1


def test_reviews_and_other_minds_are_not_limited(mind, scout):
    for title in ("First", "Second"):
        mind.tasks.create_dual(title)
        scout.tasks.create(title, assigned_tenant=mind.name)
    assert len(scout.tasks.list()) == 4


def test_past_its_tool_calls_a_run_can_only_finish_and_its_end_lifts_the_limit(mind, tally):
    mind.run_log.set_policy(max_tool_calls_per_run=1)
    mind.run_limits.count_tool_call("run-1", "mind_search", "")
    with pytest.raises(MuseError, match="1 tool call"):
        mind.run_limits.count_tool_call("run-1", "mind_search", "")
    mind.run_limits.count_tool_call("run-1", "mind_task", "complete")
    tally.unlink()
    mind.run_limits.count_tool_call("run-1", "mind_search", "")
