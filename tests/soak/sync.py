"""Three homes write and sync from the shell while their rounds are killed and the database crashes."""

import json
import os
import random
import subprocess
import threading
import time
from collections import Counter
from pathlib import Path

from tests.conftest import MUSE
from tests.core.sync.machines import Machine, settle
from tests.core.sync.simulation import Simulation
from tests.postgres import Postgres

_SEEDS, _STEPS = 20, 300
_SHARED = "A goal that every machine adds to"


def run_sync(folder: Path, kills: int) -> list[str]:
    """Kill `kills` rounds, then run longer state machines than the tests do. Return the faults."""
    with Postgres(durable=True) as server:
        faults = _kill_rounds(folder, server, kills)
        for seed in range(100, 100 + _SEEDS * kills // 300):
            url = server.create_database()
            simulation = Simulation([Machine(folder / f"{seed}{name}", url) for name in "abc"], random.Random(seed))
            try:
                for _ in range(_STEPS):
                    simulation.step()
                simulation.check()
            except AssertionError as error:
                faults.append(f"sync: the state machine fails with seed {seed}: {error}")
    return faults


def _kill_rounds(folder: Path, server: Postgres, kills: int) -> list[str]:
    url = server.create_database()
    homes = [Machine(folder / f"sync-{name}", url) for name in "abc"]
    titles = {homes[0].muse.goals.add(_SHARED).id: _SHARED}
    for home in homes:
        home.join()
    faults: list[str] = []
    tally: Counter[str] = Counter()
    workers = [threading.Thread(target=_work, args=(home, kills // 3, titles, faults, tally)) for home in homes]
    for worker in workers:
        worker.start()
    dice = random.Random(1)
    while any(worker.is_alive() for worker in workers):
        time.sleep(dice.uniform(3, 10))
        server.crash()
        server.start()
        tally["database crashes"] += 1
    settle(*homes)
    held = {goal["id"]: goal["title"] for goal in homes[0]("goals")}
    faults += [f"sync: {key} should be {title!r}" for key, title in titles.items() if held.get(key) != title]
    faults += [f"sync: {key} should be gone" for key in held.keys() - titles.keys()]
    faults += [f"sync: a false conflict: {each['title']}" for each in homes[0].list_conflicts()]
    muse = homes[0].muse
    for kind in ("notes", "todos", "relations", "gifts", "dates"):
        if (count := len(getattr(muse, kind).list())) != tally["turns"]:
            faults.append(f"sync: {count} {kind} after {tally['turns']} were made")
    if len(muse.goals.list_log(_SHARED)) != tally["turns"] or len(muse.people) != 1:
        faults.append("sync: a line of the log or a person was lost or doubled")
    print("sync:", json.dumps(tally))
    return faults


def _work(home: Machine, kills: int, titles: dict[str, str], faults: list[str], tally: Counter[str]) -> None:
    """Each machine edits and forgets only its own goals, so any conflict is a fault."""
    dice, own, killed, seconds = random.Random(home.home.name), [], 0, 60.0
    while killed < kills:
        word = f"{home.home.name} {dice.getrandbits(40):x}"
        own.append(home.muse.goals.add(word).id)
        titles[own[-1]] = word
        titles[edited] = home.muse.goals.update(edited := dice.choice(own[-3:]), title=f"{word} edited").title
        home.muse.notes.add("Sam", word)
        home.muse.feed.add(word, word)
        home.muse.todos.add(word, goal=_SHARED)
        home.muse.goals.log(_SHARED, word)
        home.muse.relations.add("Sam", word, "me")
        home.muse.gifts.add("Sam", word)
        home.muse.dates.add("Sam", word, "2015-06-20")
        tally["turns"] += 1
        if dice.random() < 0.3:
            home.muse.forget(gone := own.pop(dice.randrange(len(own))), purge=dice.random() < 0.3)
            del titles[gone]
        started = time.monotonic()
        argv, streams = [MUSE, "sync", "--home", home.home], {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        with subprocess.Popen(argv, env=os.environ, text=True, **streams) as process:
            try:
                # Most of a run is its launch, so the kills aim at its end.
                said = process.communicate(timeout=seconds * dice.uniform(0.7, 1.1))[1]
            except subprocess.TimeoutExpired:
                process.kill()
                killed, seconds = killed + 1, seconds * 1.05
                tally["kills"] += 1
                continue
        if not said:
            seconds = time.monotonic() - started
            tally["whole rounds"] += 1
        elif "out of reach" not in said:
            faults.append(f"sync: {said.strip()}")
            return
