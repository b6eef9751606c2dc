"""Commands and pages for letters."""

from ... import limits
from ...companion import Companion
from ...mind.work.letters import LETTER_CHARS
from ...mind.work.records import THE_USER, Letter
from ...text.strings import one_line
from ...text.wording import dot_join, format_instant, short_day
from ...views.page import Fields, Page, Paragraph, Row, Rows, Span
from ..declaration import LIMIT, Answer, KindSpec, command, switch, text


def _who(name: str) -> str:
    return "you" if name == THE_USER else name


def _page(muse: Companion, letter: Letter) -> Page:
    facts = [
        ("To", _who(letter.to)),
        ("Sent", format_instant(letter.created, muse.clock.now())),
        ("Task", letter.task_id),
    ]
    subtitle = dot_join(letter.id, letter.letter_type, "read" if letter.read else "unread")
    return Page(f"From {_who(letter.sender)}", [Paragraph(letter.content), Fields(facts)], subtitle)


def _edit(muse: Companion, letter: Letter, changes: dict[str, list[str]]) -> Letter:
    content = limits.text(changes["content"][-1], "letter", most=LETTER_CHARS)
    return muse.store.table(Letter, muse.mind_name).update(letter, content=content)


LETTERS = KindSpec(Letter, _page, editable=("content",), edit=_edit)


@command("mind letters", switch("unread", help="Only those not read yet"), LIMIT)
def list_letters(muse: Companion, unread: bool = False, limit: int | None = None) -> Answer:
    """List the letters to the mind, and its letters to you, newest first."""
    letters, clock = limits.first(muse.mind().letters.received(unread_only=unread), limit), muse.clock
    rows = [
        Row(
            [
                Span(each.id, "dim"),
                Span(short_day(clock.day(each.created), clock.today()), "dim"),
                f"{_who(each.sender)} to {_who(each.to)}",
                one_line(each.content, 300),
                Span(
                    dot_join(each.letter_type != "personal" and each.letter_type, not each.read and "unread"), "accent"
                ),
            ],
            f"/mind read {each.id}" if each.to == THE_USER else f"/muse show {each.id}",
        )
        for each in letters
    ]
    table = Rows(
        rows, ("Id", "Sent", "Between", "Letter", ""), "No letters. `mind letter TEXT` writes one to the mind."
    )
    return Answer(letters, page=lambda: Page("Letters", [table]))


@command("mind letter", text("content", "TEXT", stdin=True), preview=True)
def write(muse: Companion, content: str) -> Answer:
    """Write to the mind. It finds the letter when it next wakes."""
    letter = muse.mind().letters.write("", content)
    words = dot_join(f"to {letter.to}", one_line(letter.content, 80))
    return Answer(letter, dot_join(f"Sent {letter.id}", words), preview=dot_join("Letter", words))


@command("mind read", text("letter", "ID", completes=("letter",)))
def read(muse: Companion, letter: str) -> Answer:
    """Show a letter and mark it read. `show` leaves it unread, so that the mind still finds it."""
    letters = muse.mind().letters
    (found,) = letters.read([letters.get(letter)])
    return Answer(found, page=lambda: _page(muse, found), view="record")
