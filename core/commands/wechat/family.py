"""Commands for relations and yearly dates."""

from collections.abc import Sequence

from ...companion import Companion
from ...text.strings import one_line
from ...text.wording import dot_join
from ...views.family import format_relation, format_yearly
from ..declaration import Answer, command, option, switch
from .addressing import NEW, NOTE, describe_new_people
from .brief import NAME


@command(
    "wechat relate",
    NAME,
    option("relation", "RELATION", flag="is", required=True, phrase=True, help="Any words: daughter, old boss"),
    option("of", "NAME", required=True, completes=("name",), help="Whose: a name, or me"),
    NOTE,
    NEW,
    preview=True,
    remote=True,
    example="muse wechat relate Mia --is daughter --of Ana Souza",
)
def relate(muse: Companion, name: str, relation: str, of: str, note: str = "", new: bool = False) -> Answer:
    """Say who someone is to someone else. It shows in both briefs.

    A name that nobody has starts a person, who stays off the quiet list until you have been in touch.
    """
    with muse.store.change("relate"):
        count = len(muse.people)
        related = muse.relations.add(name, relation, of, new=new)
        if note:
            muse.notes.add(related.person_id, note, kind="fact", others=[related.of_id] if related.of_id else [])
        about = dot_join(format_relation(related), describe_new_people(muse, count))
    return Answer(related, f"Kept {related.id} · {about}", preview=f"Keep · {about}")


@command(
    "wechat date",
    NAME,
    option("what", required=True, help="Such as wedding anniversary"),
    option("on", "D", required=True, help="Such as 2015-06-20 or 20 June"),
    switch("lunar", help="The day is in the Chinese calendar"),
    option("others", "NAME", flag="with", many=True, completes=("name",), help="Someone known who shares it"),
    NOTE,
    NEW,
    preview=True,
    remote=True,
    example="muse wechat date Ana --what wedding anniversary --on 2015-06-20",
)
def keep_date(
    muse: Companion,
    name: str,
    what: str,
    on: str,
    lunar: bool = False,
    note: str = "",
    new: bool = False,
    others: Sequence[str] = (),
) -> Answer:
    """Keep a day of someone's that comes round each year, in `upcoming`, Today and the calendar export."""
    with muse.store.change("date"):
        count = len(muse.people)
        yearly = muse.dates.add(name, what, on, lunar=lunar, new=new)
        shared = [muse.dates.add(other, what, on, lunar=lunar) for other in others]
        if note:
            muse.notes.add(yearly.person_id, note, kind="fact", others=[each.person_id for each in shared])
        remark = describe_new_people(muse, count)
    when = format_yearly(yearly.day, muse.clock.today())
    who = ", ".join(each.contact for each in (yearly, *shared))
    about = dot_join(one_line(who, 120 if shared else 60), one_line(yearly.what, 60), when, remark)
    return Answer(yearly, f"Kept {yearly.id} · {about}", preview=f"Keep · {about}")
