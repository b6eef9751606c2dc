"""The specs of goals, interests, ideas and reminders."""

from ...plans.records import Goal, Idea, Reminder, Topic, identity_stamp
from ...services import Services
from ...store import Selection
from ...views.goals import goal_page
from ...views.interests import idea_page, interest_page
from ...views.reminders import reminder_page
from ..edit_flags import parse_edit_flags
from ..spec import KindSpec


def _select_promoted_from(muse: Services, goal: Goal) -> list[Selection]:
    return [
        muse.store.table(kind).select(lambda each: identity_stamp(each) == goal.promoted_from) for kind in (Idea, Topic)
    ]


GOALS = KindSpec(
    Goal,
    goal_page,
    editable=("title", "criteria", "description", "deadline", "progress", "status", "note", "tag", "tags", "priority"),
    edit=lambda muse, goal, changes: muse.goals.update(goal.id, **parse_edit_flags(changes)),
    dependents=_select_promoted_from,
)


TOPICS = KindSpec(
    Topic,
    interest_page,
    editable=("title", "why", "rationale", "days", "expires"),
    edit=lambda muse, topic, changes: muse.interests.update(topic.id, **parse_edit_flags(changes)),
)


IDEAS = KindSpec(
    Idea,
    idea_page,
    editable=("title", "why", "rationale", "goal", "goal_id", "source", "sources"),
    edit=lambda muse, idea, changes: muse.ideas.update(idea.id, **parse_edit_flags(changes)),
)


REMINDERS = KindSpec(
    Reminder,
    reminder_page,
    editable=("text", "due", "every", "goal", "goal_id", "note", "tag", "tags", "priority"),
    edit=lambda muse, reminder, changes: muse.reminders.update(reminder.id, **parse_edit_flags(changes)),
)
