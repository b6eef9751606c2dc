"""Commands for people's tags."""

from collections.abc import Sequence

from ... import limits
from ...companion import Companion
from ...errors import UsageError
from ...people.mentions import split_names
from ...people.roster import clean_name
from ...text.strings import fold, one_line
from ...text.wording import dot_join, format_count
from ...views.people import contacts_page, format_rhythm, tags_page
from ..declaration import LIMIT, Answer, command, option, switch, word, words


@command(
    "wechat tag",
    word("tag"),
    words("names", "NAME", required=False, completes=("name",)),
    option("every", "DAYS|never", help="The rhythm of all who have the tag and none of their own; default clears it"),
    switch("remove", help="Take the tag from these people"),
    preview=True,
    remote=True,
    example="muse wechat tag family Ana Lin --every 2w",
)
def tag(muse: Companion, tag: str, names: Sequence[str] = (), every: str | None = None, remove: bool = False) -> Answer:
    """Tag several people at once, or give a tag a rhythm. With neither, show who has it."""
    tag = clean_name(tag, "tag")
    if remove and not names:
        raise UsageError("Name the people who should lose the tag.", usage="wechat tag TAG NAME... --remove")
    if not names and every is None:
        tagged = muse.people.list(tag=tag)
        return Answer(muse.tags.get(tag), page=lambda: contacts_page(tagged, muse.clock.today(), filtered=True))
    with muse.store.change("tag", one_line(tag, 60)):
        roster = muse.people.roster
        people = {person.id: person for person in map(roster.look_up, split_names(roster, names))}
        for person in people.values():
            if not remove:
                muse.people.update(person.id, tags=[tag])
            elif fold(tag) in map(fold, person.tags):
                roster.people.update(person, tags=tuple(each for each in person.tags if fold(each) != fold(tag)))
        found = muse.tags.get(tag) if every is None else muse.tags.set_rhythm(tag, every)
    who = one_line(", ".join(person.name for person in people.values()), 80)
    about = dot_join(
        one_line(found.tag, 60),
        who and f"{'taken from' if remove else 'given to'} {who}",
        format_rhythm(found.every) or (every is not None and "no rhythm"),
        format_count(found.people, "person has it", "people have it"),
    )
    return Answer(found, f"Tag {about}")


@command("wechat tags", LIMIT, remote=True)
def list_tags(muse: Companion, limit: int | None = None) -> Answer:
    """List people's tags, how many have each, and its rhythm."""
    tags = limits.take_first(muse.tags.list(), limit)
    return Answer(tags, page=lambda: tags_page(tags))
