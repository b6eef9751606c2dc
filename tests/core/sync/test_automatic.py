"""Programs that stay open sync by themselves, a shell command's change follows its answer, and idling is silent."""

import json
import subprocess
import time

import pytest

from muse.core.background import syncer
from tests.conftest import MUSE
from tests.postgres import Relay, wait_until

from .conftest import require_program
from .machines import Machine


def wait_for_goals(machine, count):
    wait_until(lambda: machine.sync() and len(machine("goals")) == count)


@pytest.mark.parametrize("program", [["watch"], ["mcp"], ["serve", "--port", "0"]], ids=lambda argv: argv[0])
def test_a_program_that_stays_open_sends_and_receives_by_itself(a, machine, program):
    (b := machine("b", auto=True)).join()
    argv = [MUSE, *program, "--home", b.home]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            b("goal From b")
            wait_for_goals(a, 1)
            a("goal From a")
            a.sync()
            wait_until(lambda: len(b("goals")) == 2)
        finally:
            process.kill()


def test_a_shell_command_answers_without_the_network_and_its_change_follows(a, machine, shell):
    (b := machine("b", auto=True)).join()
    with Relay(b.url) as relay:
        relay.silent = True
        done = shell(
            "goal", "While it hangs", "--json", "--home", b.home, MUSE_SYNC_URL=relay.url, PYTHONPROFILEIMPORTTIME="1"
        )
        assert json.loads(done.stdout)["id"] == "goal-2" and "psycopg" not in done.stderr
    wait_until(b.muse.store.peers.read_problem)
    assert "sync is offline" in b.muse.today().line
    shell("goal", "Afterwards", "--home", b.home)
    wait_for_goals(a, 2)
    wait_until(lambda: "sync" not in b.muse.today().line)


def test_without_auto_nothing_is_sent_unasked(a, shell):
    shell("goal", "Stays here", "--home", a.home)
    assert not (a.home / "sync/queue.lock").exists() and a("sync status")["waiting"] == 1


@pytest.mark.parametrize("pooled", [False, True], ids=["direct", "pooled"])
def test_an_idle_machine_asks_the_database_nothing_and_wakes_when_used(a, postgres, tmp_path, monkeypatch, pooled):
    if pooled:
        require_program("pgbouncer")
    with Relay(postgres.start_pooler(a.url) if pooled else a.url) as relay:
        (b := Machine(tmp_path / "b", relay.url, auto=True)).join()
        loop, now = syncer.Syncer(b.muse), [time.time()]
        monkeypatch.setattr(time, "time", lambda: now[0])

        def let_pass(seconds):
            for _ in range(seconds // 10):
                now[0] += 10
                loop.tick()

        let_pass(320)
        relay.round_trips = 0
        let_pass(1400)
        assert relay.round_trips == 0
        a("goal News")
        a.sync()
        b.muse.store.peers.used = pooled
        wait_until(lambda: let_pass(10) or b("goals"), 5)
        assert relay.round_trips < 12
