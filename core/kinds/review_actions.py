"""What accepting a proposal does: one function for each action of `review/actions.py`.

A proposal stores these functions' argument names, so renaming an argument needs a migration.
"""

import inspect
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ..errors import MuseError, QuestionError, Remedy
from ..review.actions import ActionName
from ..review.records import Proposal
from ..services import Services
from ..text.strings import one_line


def run_action(muse: Services, proposal: Proposal, arguments: dict[str, Any]) -> None:
    """Run the action of `proposal` in its own mind."""
    function = next((each for name, each in FUNCTIONS.items() if name == proposal.action), None)
    if function is None:
        raise MuseError(f"This Muse has no action “{one_line(proposal.action, 60)}”.")
    try:
        inspect.signature(function).bind(muse, **arguments)
    except TypeError as error:
        raise MuseError(f"Its arguments do not fit {proposal.action} ({error}).") from None
    with muse.acting_as(muse.store.actor, mind=proposal.mind or None):
        function(muse, **arguments)


def _add_goal(muse: Services, title: str, **details: Any) -> None:
    muse.goals.add(title, **details)


def _add_note(muse: Services, name: str, text: str, new: bool = False, **details: Any) -> None:
    muse.notes.add(*muse.people.split_name(text, name=name, new=new), **details)


def _update_person(muse: Services, name: str, **details: Any) -> None:
    muse.people.update(name, **details)


def _merge_people(muse: Services, name: str, into: str) -> None:
    muse.people.merge(name, into)


def _add_memory(muse: Services, content: str, tags: Sequence[str] = ()) -> None:
    mind = muse.mind()
    mind.observe(content, about=mind.subjects.guess_subject(content), tags=tags)


def _link_memories(muse: Services, source: str, target: str) -> None:
    muse.mind().links.create(source, target)


def _merge_memories(muse: Services, memory: str, into: str) -> None:
    from ..mind.memory.maintenance import merge

    mind = muse.mind()
    merge(mind, [[mind.memories.get(into), mind.memories.get(memory)]])


def _set_memory_subject(muse: Services, memory: str, name: str, more: Sequence[str] = ()) -> None:
    mind = muse.mind()
    # One of the further memories that was given a subject while the proposal waited keeps it.
    others = [other.id for other in map(mind.memories.table.get, more) if other and not other.entity]
    for each in (*others, memory):
        mind.edit(each, about=name, reason="entity linked")


def _copy_shared_memory(muse: Services, memory: str, other_mind: str, theirs: str) -> None:
    from ..mind.memory.sharing import copy_shared_memory

    copy_shared_memory(muse.mind(), memory, other_mind, theirs)


def _keep_dream_fragment(muse: Services, first: str, second: str, text: str = "") -> None:
    from ..mind.memory.dreams import keep_fragment

    keep_fragment(muse.mind(), first, second, text)


def _open_loop(muse: Services, content: str) -> None:
    muse.mind().loops.open(content, "nagging")


def _open_paradox(muse: Services, first: str, second: str) -> None:
    mind = muse.mind()
    mind.loops.open_paradox("", [mind.identity.core(each).id for each in (first, second)])


def _review_skill(muse: Services, skill: str, decision: str, proposed: bool = True) -> None:
    from ..mind.wakes.wake_scheduler import review_skill

    review_skill(muse.mind(), skill, decision, proposed=proposed)


def _set_relationship_level(muse: Services, level: str) -> None:
    muse.mind().consent.set_level(level)


def _grant_consent(muse: Services, domain: str, term: str) -> None:
    muse.mind().consent.grant(domain, term)


def _allow_once(muse: Services, domain: str) -> None:
    muse.mind().consent.allow_once(domain)


def _use_other_value(
    muse: Services, record: str, table: str, values: dict[str, Any], field: str = "", text: str = ""
) -> None:
    from ..sync.conflicts import use_other_value

    use_other_value(muse.store, record, table, values, field, text)


def _bring_back(muse: Services, area: str, records: Sequence[dict[str, Any]]) -> None:
    from ..sync.conflicts import bring_back

    bring_back(muse.store, area, records)


def _capture_words(muse: Services, words: str, written: str = "", spoken: bool = False) -> None:
    # Words are kept by commands, which lie above this layer. `accept` does it, with `commands/inbox_words.py`.
    raise MuseError("Only the command reads words.", Remedy("accept", arguments="ID", lead="Run"))


def _import_file(muse: Services, path: str, answers: str) -> None:
    from ..exchange.dates import ORDERS
    from ..exchange.format import ImportOptions
    from ..exchange.importing import import_all

    parts = [part.strip() for part in re.split("[,，]", answers) if part.strip()]
    order = next((part for part in parts if part in ORDERS), None)
    year = next((part for part in parts if re.fullmatch("[0-9]{4}", part)), None)
    me = ", ".join(part for part in parts if part not in (order, year))
    try:
        import_all(muse, [Path(path)], ImportOptions(me=(me,) if me else (), date_order=order, year=year))
    except QuestionError as error:
        raise MuseError(
            f"{error.question}{error.format_choices()}",
            Remedy("accept", ", and a comma between answers", "ID --text ANSWER", lead="Answer with"),
        ) from None


FUNCTIONS: dict[ActionName, Callable[..., None]] = {
    "add_goal": _add_goal,
    "add_note": _add_note,
    "update_person": _update_person,
    "merge_people": _merge_people,
    "add_memory": _add_memory,
    "link_memories": _link_memories,
    "merge_memories": _merge_memories,
    "set_memory_subject": _set_memory_subject,
    "copy_shared_memory": _copy_shared_memory,
    "keep_dream_fragment": _keep_dream_fragment,
    "open_loop": _open_loop,
    "open_paradox": _open_paradox,
    "review_skill": _review_skill,
    "set_relationship_level": _set_relationship_level,
    "grant_consent": _grant_consent,
    "allow_once": _allow_once,
    "use_other_value": _use_other_value,
    "bring_back": _bring_back,
    "capture_words": _capture_words,
    "import_file": _import_file,
}
