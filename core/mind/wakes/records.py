"""The records of waking: the policy, runs, the session, wake logs, skills and triggers."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, ClassVar, Literal, get_args

from ...store import DetailedRecord, Kind, MergeRules

WakeKind = Literal["duty", "impulse"]
ExecutionMode = Literal["lean", "balanced", "explore"]
RunStatus = Literal["running", "succeeded", "failed", "timed_out", "died", "deferred"]
SkillStatus = Literal["candidate", "accepted", "degraded", "retired"]
TriggerType = Literal["no_contact", "presence_transition", "time_window"]

WAKE_KINDS: tuple[WakeKind, ...] = get_args(WakeKind)
EXECUTION_MODES: tuple[ExecutionMode, ...] = get_args(ExecutionMode)
SKILL_STATUSES: tuple[SkillStatus, ...] = get_args(SkillStatus)


class Policy(DetailedRecord, frozen=True, kw_only=True):
    """How often a mind may wake. It has at most one; with none, it is balanced."""

    stored_as: ClassVar[Kind] = Kind(
        noun="policy", area="mind", table="policies", prefix="policy", merge=MergeRules(single=True)
    )

    id: str = ""
    execution_mode: ExecutionMode = "balanced"
    daily_wake_budget: int = 9
    impulse_wake_budget: int = 4
    reserve_wakes: int = 1
    """Of the day's wakes, so many are kept from impulses."""
    min_impulse_interval_minutes: int = 90
    max_tool_calls_per_run: int = 20
    max_parallel_delegations: int = 1
    require_priority_clear_for_impulse: bool = True


POLICY_FIELDS = tuple(name for name in Policy.__struct_fields__ if name not in DetailedRecord.__struct_fields__)
PRESETS: Mapping[str, tuple[str | int | bool, ...]] = {
    "lean": ("lean", 6, 2, 1, 180, 12, 1, True),
    "balanced": ("balanced", 9, 4, 1, 90, 20, 1, True),
    "explore": ("explore", 14, 7, 1, 45, 30, 2, False),
}


def _rank_outcome(run: "WakeRun", before: "WakeRun | None") -> bool:
    """The machine that ran it knows how it ended. Another can only take it for dead."""
    return run.status not in ("running", "died")


class WakeRun(DetailedRecord, frozen=True, kw_only=True):
    """One wake in the run log: under way, ended, or turned down by the policy."""

    stored_as: ClassVar[Kind] = Kind(
        noun="run",
        area="mind",
        table="runs",
        prefix="run",
        hidden=("lock",),
        refers=("task_id",),
        merge=MergeRules(
            together=(("status", "finished"),), rank=_rank_outcome, greatest=("expires",), automatic=("status",)
        ),
    )

    id: str = ""
    wake_kind: WakeKind
    status: RunStatus
    reason: str = ""
    task_id: str = ""
    summary: str = ""
    spent: bool = True
    """Whether it counts against the day's budget: every wake that ran does, however it ended."""
    expires: datetime | None = None
    """When, with no outcome logged, it is taken to have died."""
    finished: datetime | None = None
    lock: str = ""
    """The file that the Muse which started its agent holds locked while it lives."""

    @property
    def label(self) -> str:
        return self.summary or self.reason


class AgentSession(DetailedRecord, frozen=True, kw_only=True):
    """The agent's own session, to resume at the next wake. A mind has at most one."""

    stored_as: ClassVar[Kind] = Kind(
        noun="session",
        area="mind",
        table="sessions",
        prefix="session",
        hidden=("last_scheduled",),
        refers=("task_id",),
        merge=MergeRules(
            single=True, together=(("session_id", "task_id"),), greatest=("last_scheduled",), automatic=("session_id",)
        ),
    )

    id: str = ""
    session_id: str = ""
    task_id: str = ""
    summary: str = ""
    last_scheduled: datetime | None = None
    """When `muse watch` last tried to wake it."""


class WakeLog(DetailedRecord, frozen=True, kw_only=True):
    """A mind's own account of one wake."""

    stored_as: ClassVar[Kind] = Kind(noun="wake", area="mind", table="wakes", prefix="wake", refers=("details",))

    id: str = ""
    summary: str
    actions: tuple[str, ...] = ()
    mood: str = ""

    @property
    def label(self) -> str:
        return self.summary

    def words(self) -> str:
        return "\n".join((*self.actions, self.mood))


class Skill(DetailedRecord, frozen=True, kw_only=True):
    """A way of doing something that worked once. Only a review changes its status."""

    stored_as: ClassVar[Kind] = Kind(
        noun="skill",
        area="mind",
        table="skills",
        prefix="skill",
        refers=("run_id", "task_id"),
        merge=MergeRules(
            same=("name",),
            together=(("status", "reviewed"), ("run_id", "task_id")),
            greatest=("successes", "used"),
            automatic=("run_id", "failures_in_a_row"),
        ),
    )

    id: str = ""
    name: str
    content: str = ""
    status: SkillStatus = "candidate"
    run_id: str
    """With `task_id`, its origin."""
    task_id: str = ""
    successes: int = 1
    failures_in_a_row: int = 0
    used: datetime
    reviewed: datetime | None = None
    review_note: str = ""

    @property
    def label(self) -> str:
        return self.name

    def words(self) -> str:
        return self.content


class Trigger(DetailedRecord, frozen=True, kw_only=True):
    """A condition that a mind watches for."""

    stored_as: ClassVar[Kind] = Kind(
        noun="trigger",
        area="mind",
        table="triggers",
        prefix="trigger",
        derived=("entity_name",),
        hidden=("occasion",),
        refers=("entity",),
        merge=MergeRules(together=(("fired", "occasion"),), automatic=("fired", "presence")),
    )

    id: str = ""
    type: TriggerType
    entity: str = ""
    entity_name: str = ""
    config: dict[str, Any] = {}  # noqa: RUF012 - msgspec copies it
    active: bool = True
    presence: str = ""
    """The presence that was last reported."""
    fired: datetime | None = None
    occasion: str = ""
    """What it last fired for, so that one silence or one window notifies once."""

    @property
    def label(self) -> str:
        return str(self.config.get("message") or self.type.replace("_", " "))
