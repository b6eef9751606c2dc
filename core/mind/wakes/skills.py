"""Skills learned from successful runs, and their review."""

from collections.abc import Mapping

from tinydb import where

from ... import limits
from ...store import Store
from ...store.lookup import find
from ...text.strings import fold, one_line
from ..work.records import Task
from .records import SKILL_STATUSES, Skill, SkillStatus, WakeRun

DECISIONS: Mapping[str, SkillStatus] = {
    "accept": "accepted",
    "accepted": "accepted",
    "degrade": "degraded",
    "degraded": "degraded",
    "retire": "retired",
    "retired": "retired",
    "reject": "retired",
    "rejected": "retired",
}


class Skills:
    """One mind's skills. A run is matched to one by the title of its task."""

    def __init__(self, store: Store, mind: str) -> None:
        self._store = store
        self.table = store.table(Skill, mind)

    def get(self, reference: str | int) -> Skill:
        """One skill, by its id, its number or a piece of its name."""
        return find(self.table, reference, listing="mind skills --all")

    def learn(self, run: WakeRun, task: Task | None) -> Skill | None:
        """Count an ended run toward its skill, inside the open change. A first success leaves a candidate."""
        # Impulses report something else each time, and would leave a new skill each.
        summary = one_line(run.summary, 120) if run.wake_kind == "duty" else ""
        name = task.title if task else summary or f"{run.wake_kind.capitalize()} wake"
        known = next((skill for skill in self.table.all() if fold(skill.name) == fold(name)), None)
        now = self._store.clock.utc()
        if run.status != "succeeded":
            return known and self.table.update(known, failures_in_a_row=known.failures_in_a_row + 1, used=now)
        if known:
            return self.table.update(known, successes=known.successes + 1, failures_in_a_row=0, used=now)
        content = "\n".join(dict.fromkeys(filter(None, (task and task.completion_note, run.summary))))
        return self.table.add(Skill(name=name, content=content, run_id=run.id, task_id=run.task_id, used=now))

    def review(self, reference: str | int, decision: str, note: str = "") -> Skill:
        """Accept, degrade or retire a skill."""
        status = DECISIONS[limits.check_choice(decision, "decision on a skill", DECISIONS)]
        note = limits.check_text(note, "note", required=False)
        with self._store.change("review"):
            skill, now = self.get(reference), self._store.clock.utc()
            return self.table.update(skill, status=status, reviewed=now, review_note=note, failures_in_a_row=0)

    def list(self, status: str | None = None) -> list[Skill]:
        """The skills, or those with one status: candidates first, then the latest."""
        found = self.table.search(where("status") == status) if status else self.table.all()
        return sorted(found, key=lambda skill: (SKILL_STATUSES.index(skill.status), -skill.number))
