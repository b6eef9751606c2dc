"""The named actions that a proposal can ask for. `kinds/review_actions.py` has the function of each."""

from typing import Literal, NamedTuple

ActionName = Literal[
    "add_goal",
    "add_note",
    "update_person",
    "merge_people",
    "add_memory",
    "link_memories",
    "merge_memories",
    "set_memory_subject",
    "copy_shared_memory",
    "keep_dream_fragment",
    "open_loop",
    "open_paradox",
    "review_skill",
    "set_relationship_level",
    "grant_consent",
    "allow_once",
    "use_other_value",
    "bring_back",
    "capture_words",
    "import_file",
]


class ReviewAction(NamedTuple):
    """What is known about an action without running it. Its name and its arguments' names are stored."""

    command: str
    """Its public label, `Proposal.command`: the command that does the same, where there is one."""
    area: str
    """The storage area that it changes. An agent sees the proposal only if it may use that area."""
    user_only: bool = False
    """Whether no agent may decide it, since no tool could do the same."""


ACTIONS: dict[str, ReviewAction] = {
    "add_goal": ReviewAction("muse goal", "plans"),
    "add_note": ReviewAction("wechat note", "people"),
    "update_person": ReviewAction("wechat person", "people"),
    "merge_people": ReviewAction("wechat merge", "people", user_only=True),
    "add_memory": ReviewAction("mind remember", "mind"),
    "link_memories": ReviewAction("mind link", "mind"),
    "merge_memories": ReviewAction("mind merge", "mind"),
    "set_memory_subject": ReviewAction("mind about", "mind"),
    "copy_shared_memory": ReviewAction("mind connect", "mind"),
    "keep_dream_fragment": ReviewAction("mind fragment", "mind"),
    "open_loop": ReviewAction("mind loop", "mind"),
    "open_paradox": ReviewAction("mind paradox", "mind"),
    "review_skill": ReviewAction("mind skill", "mind"),
    "set_relationship_level": ReviewAction("mind level", "mind", user_only=True),
    "grant_consent": ReviewAction("mind grant", "mind", user_only=True),
    "allow_once": ReviewAction("mind allow", "mind", user_only=True),
    "use_other_value": ReviewAction("muse edit", "", user_only=True),
    "bring_back": ReviewAction("muse undo", "", user_only=True),
    "capture_words": ReviewAction("muse capture", "", user_only=True),
    "import_file": ReviewAction("muse import", "", user_only=True),
}


def get_action(name: str) -> ReviewAction:
    """The action with this name. An unknown one, as from an edited export, is left for the user to reject."""
    return ACTIONS.get(name) or ReviewAction(name, "", user_only=True)
