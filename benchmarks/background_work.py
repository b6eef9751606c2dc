"""What the user waits for while Muse works behind the screen: a first search, and changes to a large People."""

import shutil
import subprocess
import time
from pathlib import Path
from statistics import median

from muse.core.store.lock import hold_lock

from .stores import environment, open_home
from .terminal import MUSE, TimedProgram
from .timing import DOWN, PANES, report_value, time_process

FIRST_SEARCH_SECONDS = 2
KEY_MS = 150
# Few notes hold both words, so a scan has to read them all.
_WORDS = "Pal12 violin"
_CHANGES = 5
_MOST_ROWS = 3_000
_PAUSE_SECONDS = 0.02


def measure_first_search(home: Path) -> bool:
    """Search a store that has no index: on the dashboard, and then in the shell."""
    env, cache = environment(home), home / "cache"

    def time_until(*words: str) -> list[float]:
        shutil.rmtree(cache, ignore_errors=True)
        with TimedProgram([MUSE], env) as program:
            program.wait_for(*PANES)
            program.wait_until_quiet(1)
            sent = program.send(f"\x06{_WORDS}")
            times = program.wait_for_each(*words)
        return [times[word] - sent for word in words]

    shown, built = time_until("note #", " found")
    shown = median([shown, *time_until("note #"), *time_until("note #")])
    met = report_value("first search, until it shows results", shown, "s", FIRST_SEARCH_SECONDS)
    report_value("first search, until the index is built", built, "s")
    shutil.rmtree(cache)
    report_value("first `muse search`", time_process([MUSE, "search", _WORDS], env), "s")
    time.sleep(1)
    with hold_lock(cache / "search.lock", 120):  # the process that it may have left to finish the index
        return met


class _QuietList:
    """The dashboard, with its cursor going down the quiet list."""

    def __init__(self, program: TimedProgram, home: Path) -> None:
        self._program, self._home, self._muse = program, home, open_home(home)
        people = self._muse.people.quiet(limit=_MOST_ROWS, suggestions=False)
        self._rows = iter([(person.name, self._muse.describe(person).subtitle) for person in people])
        self._name, self._subtitle = next(self._rows)

    def time_key(self) -> float:
        """Seconds from the down key until the detail shows the next person."""
        time.sleep(_PAUSE_SECONDS)
        before, (self._name, self._subtitle) = self._subtitle, next(self._rows)
        sent = self._program.send(DOWN)
        return self._program.wait_for(self._name if self._subtitle == before else self._subtitle) - sent

    def change_here(self) -> tuple[float, float]:
        """Press `t`: the slowest key after it, and the seconds until it is confirmed."""
        sent = self._program.send("t")
        return self._find_slowest_key(f"Talked with {self._name}"), time.perf_counter() - sent

    def change_elsewhere(self) -> float:
        """Have the shell add a person with a note: the slowest key until the pane counts them."""
        counted = f"all {len(self._muse.people) + 1:,}"
        argv = [MUSE, "wechat", "note", f"Guest{time.time_ns()}", "likes walnuts"]
        with subprocess.Popen(argv, env=environment(self._home), stdout=subprocess.DEVNULL):
            return self._find_slowest_key(counted)

    def purge(self) -> tuple[float, float]:
        """Purge the newest person from the palette: the slowest key after it, and the seconds until it is confirmed."""
        newest = max(self._muse.people.list(suggestions=False), key=lambda person: person.number)
        self._program.press("/", quiet=0.3)
        self._program.press(f"people forget {newest.id} --purge", quiet=0.3)
        sent = self._program.send("\r")
        self._program.wait_for("Saving")
        return self._find_slowest_key("Purged"), time.perf_counter() - sent

    def _find_slowest_key(self, until: str) -> float:
        times = [self.time_key()]
        while until.encode() not in self._program.output:
            times.append(self.time_key())
        return max(times)


def measure_people_changes(home: Path) -> bool:
    """Press key after key while People is changed, from the dashboard and from the shell."""
    with TimedProgram([MUSE], environment(home)) as program:
        program.wait_for(*PANES)
        quiet = _QuietList(program, home)
        program.press("4", quiet=2)
        at_rest = median(quiet.time_key() for _ in range(15))
        own, confirmed = zip(*(quiet.change_here() for _ in range(_CHANGES)), strict=True)
        others = [quiet.change_elsewhere() for _ in range(_CHANGES)]
        during_purge, purged = quiet.purge()
    report_value("a cursor key in People, at rest", at_rest * 1000, "ms")
    report_value("a change to People, until it is confirmed", median(confirmed), "s")
    report_value("a purge, until it is confirmed", purged, "s")
    report_value("the slowest cursor key during the purge", during_purge * 1000, "ms")
    met = report_value("the slowest cursor key while it is saved", median(own) * 1000, "ms", KEY_MS)
    return report_value("the slowest while the shell's change is read", median(others) * 1000, "ms", KEY_MS) and met
