"""The passes over a mind's work: tasks, runs, recall contracts, triggers and skills."""

from datetime import timedelta

from ...text.strings import one_line
from ..proposals import ProposalDraft
from ..service import Mind
from ..wakes import triggers, wake_scheduler
from ..wakes.records import Skill
from ..work import contexts
from .runner import upkeep_pass

_FAILURES = 3
_UNUSED = timedelta(days=90)


@upkeep_pass("recall contracts", 2, timed=True)
def recall_contracts(mind: Mind) -> int:
    """Turn the recall contracts that are due into tasks or proposals."""
    return contexts.return_due_contracts(mind)


@upkeep_pass("open scheduled tasks", 4, timed=True)
def open_scheduled_tasks(mind: Mind) -> int:
    """Open the tasks whose time has come, and those whose run has died."""
    return wake_scheduler.close_dead_runs(mind) + mind.tasks.open_due()


@upkeep_pass("check triggers", 6, timed=True)
def check_triggers(mind: Mind) -> int:
    """Notice a silence or a time window even while no agent asks."""
    return sum(each.new for each in triggers.fire_triggers(mind))


@upkeep_pass("skill health", 80)
def propose_skill_reviews(mind: Mind) -> int:
    """Propose to accept candidates, to degrade a skill that keeps failing or lies unused, and then to retire it."""
    drafts = [wake_scheduler.skill_proposal(skill) for skill in mind.skills.list("candidate") if skill.task_id]
    for status, decision in (("accepted", "degrade"), ("degraded", "retire")):
        drafts += [
            ProposalDraft(
                title=f"{decision.capitalize()} the skill “{one_line(skill.name, 80)}”",
                action="review_skill",
                arguments={"skill": skill.id, "decision": decision, "proposed": True},
                key=f"{skill.id} {decision} {skill.reviewed}",
                why=why,
                about=[skill.id],
            )
            for skill in mind.skills.list(status)
            if (why := _describe_problem(mind, skill))
        ]
    return len(mind.proposals.offer("skill", drafts))


def _describe_problem(mind: Mind, skill: Skill) -> str:
    if skill.failures_in_a_row >= _FAILURES:
        return f"Its last {skill.failures_in_a_row} runs failed."
    idle = mind.store.clock.utc() - max(skill.used, skill.reviewed or skill.used)
    return f"No run has used it for {idle.days} days." if idle >= _UNUSED else ""
