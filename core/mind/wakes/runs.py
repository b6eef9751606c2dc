"""The wake policy and the log of runs."""

import hashlib
import math
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any, Literal

import msgspec
from tinydb import where

from ... import limits
from ...store import Store
from ...text.wording import format_count
from ..work.records import Task
from .records import EXECUTION_MODES, POLICY_FIELDS, PRESETS, AgentSession, Policy, WakeKind, WakeRun

RUNS_KEPT = 500
_MAX_POLICY_VALUE = 10_000


class WakeUsage(msgspec.Struct, frozen=True):
    """The wakes that ran on this local day."""

    wakes: int
    impulses: int


def run_file(home: Path, lock: str, kind: Literal["lock", "tally", "json"]) -> Path:
    """A file that lasts as long as a run's agent: its Muse's lock, its tally of calls, or its MCP configuration."""
    return home / "runs" / f"{lock if lock.isalnum() else 'none'}.{kind}"


def tally_file(home: Path, mind: str, run: WakeRun) -> Path:
    """Where a run's calls are counted. A triggered run has no lock to name the file after."""
    name = run.lock or hashlib.sha256(f"{mind} {run.id} {run.created.timestamp()}".encode()).hexdigest()[:16]
    return run_file(home, name, "tally")


class RunLog:
    """One mind's policy, session and runs."""

    def __init__(self, store: Store, mind: str) -> None:
        self._store = store
        self._policies = store.table(Policy, mind)
        self._sessions = store.table(AgentSession, mind)
        self.table = store.table(WakeRun, mind)

    def policy(self) -> Policy:
        """The policy in force."""
        return next(iter(self._policies.all()), None) or Policy()

    def set_policy(self, execution_mode: str | None = None, **fields: int | bool | None) -> Policy:
        """Take a mode's figures, if one is named, and then those of `fields` that are not None."""
        mode = execution_mode and limits.check_choice(execution_mode, "execution mode", EXECUTION_MODES)
        given: dict[str, Any] = dict(zip(POLICY_FIELDS, PRESETS[mode], strict=True)) if mode else {}
        for name, value in fields.items():
            if value is not None:
                given[name] = (
                    value if isinstance(value, bool) else limits.check_number(value, name, 0, _MAX_POLICY_VALUE)
                )
        with self._store.change("policy", mode or "figures"):
            stored = self.policy()
            return self._policies.update(stored, **given) if stored.id else self._policies.add(Policy(**given))

    def session(self) -> AgentSession:
        """The session to resume; an empty one if none was set."""
        return next(iter(self._sessions.all()), None) or AgentSession()

    def set_session(self, **fields: Any) -> AgentSession:
        """Change the fields that are not None."""
        given = {name: value for name, value in fields.items() if value is not None}
        given |= {name: limits.check_title(v, name, required=False) for name, v in given.items() if isinstance(v, str)}
        with self._store.unrecorded():
            stored = self.session()
            return self._sessions.update(stored, **given) if stored.id else self._sessions.add(AgentSession(**given))

    def runs(self, status: str | None = None) -> list[WakeRun]:
        """The runs, or those with one status, newest first."""
        return list(self.table.search(where("status") == status) if status else self.table.all())[::-1]

    def usage(self) -> WakeUsage:
        """What today has spent. The day is the local one, however many hours it has."""
        clock = self._store.clock
        today = [run for run in self.table.all() if run.spent and clock.day(run.created) == clock.today()]
        return WakeUsage(len(today), sum(run.wake_kind == "impulse" for run in today))

    def refusal_reason(self, kind: WakeKind, waiting: Sequence[Task]) -> str:
        """Why the policy does not allow a wake now; nothing if it does. `waiting` are the tasks that could be done."""
        policy, used, now = self.policy(), self.usage(), self._store.clock.utc()
        if used.wakes >= policy.daily_wake_budget:
            return f"The daily budget of {format_count(policy.daily_wake_budget, 'wake')} is spent."
        if kind == "duty":
            return ""
        if used.impulses >= policy.impulse_wake_budget:
            return f"The impulse budget of {format_count(policy.impulse_wake_budget, 'wake')} is spent."
        if used.wakes >= policy.daily_wake_budget - policy.reserve_wakes:
            return "The rest of today's budget is in reserve for duty."
        last = next((run.created for run in self.runs() if run.spent and run.wake_kind == "impulse"), None)
        if last and abs(now - last) < (interval := timedelta(minutes=policy.min_impulse_interval_minutes)):
            minutes = math.ceil((last + interval - now) / timedelta(minutes=1))
            return f"Cooldown: the minimum interval between impulses ends in {format_count(minutes, 'minute')}."
        pressing = [task.id for task in waiting if task.priority in ("burning", "high")]
        if pressing and policy.require_priority_clear_for_impulse:
            return f"Priority work comes first: {', '.join(pressing[:5])}."
        return ""

    def record(self, run: WakeRun) -> WakeRun:
        """Add a run inside the open change. The oldest are removed, unless a budget still counts them."""
        recent = self._store.clock.utc() - timedelta(days=7)  # longer than the longest interval
        for old in list(self.table.all())[: 1 - RUNS_KEPT]:
            if not old.spent or (old.created < recent and old.status != "running"):
                self.table.remove(old)
        return self.table.add(run)
