"""The `refile` command."""

from ...companion import Companion
from ...kinds.refile import REFILE_KINDS, refile
from ...people.records import Note
from ...plans.records import Goal, Reminder
from ...plans.steps import list_steps
from ...text.strings import one_line
from ...text.wording import dot_join, format_count, format_instant
from ..declaration import Answer, command, option, word


@command(
    "muse refile",
    word("id", completes=("record",)),
    word("kind", choices=tuple(REFILE_KINDS)),
    option("about", "NAME", completes=("name",), help="Whom a note is about"),
    option("due", "WHEN", help="When to say a reminder; by default on the deadline, or as its words say"),
    preview=True,
    remote=True,
    example="muse refile goal-3 note --about Sam",
)
def refile_record(muse: Companion, id: str, kind: str, about: str = "", due: str = "") -> Answer:
    """Move a record that is of the wrong kind, with its words: todo, goal, reminder, idea, interest or note.

    What the new kind has no field for goes into its text. A goal's steps become loose.
    """
    with muse.store.change("refile"):
        old = muse.get(id)
        steps = len(list_steps(muse.store, old.id)) if isinstance(old, Goal) else 0
        stranger = kind == "note" and about and not muse.people.roster.find_exact(about)
        new = refile(muse, old, kind, about=about, due=due)
    facts = dot_join(
        isinstance(new, Note) and f"about {one_line(new.contact, 60)}" + (", a new person" if stranger else ""),
        isinstance(new, Reminder) and dot_join(format_instant(new.due, muse.clock.now()), new.every),
        one_line(new.label, 80),
        steps and f"{format_count(steps, 'step')} now loose",
    )
    noun = "To-do" if kind == "todo" else kind.capitalize()
    return Answer(new, dot_join(f"Refiled {old.reference} as {new.reference}", facts), preview=dot_join(noun, facts))
