"""Commands for drafts."""

from typing import TYPE_CHECKING

from ...companion import Companion
from ...errors import UsageError
from ...people.records import DRAFT_STATUSES, Person
from ...text.strings import fold, one_line
from ...text.wording import dot_join, format_count
from ...views.drafts import drafts_page, greetings_page
from ..declaration import LIMIT, Answer, command, option, quoted, switch, text, word
from ..model_arguments import model_flags
from .addressing import NEW, describe_new_people, resolve_recipient

if TYPE_CHECKING:
    from threading import Event

DRAFT_ID = text("id", "ID", completes=("draft",))


@command(
    "wechat draft",
    quoted("name"),
    text("text", "NAME [TEXT]", required=False, completes=("name",)),
    NEW,
    *model_flags("Your model writes it; words after the name say what about"),
    option("about", "T", needs_model=True, help="What the model should write about"),
    takes=("stop",),
    preview=True,
    remote=True,
    example="muse wechat draft Lin How did the move go?",
)
def keep_draft(
    muse: Companion,
    text: str = "",
    name: str = "",
    new: bool = False,
    model: bool = False,
    about: str = "",
    agree: str = "",
    stop: "Event | None" = None,
) -> Answer:
    """Keep a message for you to send yourself.

    With no text it is an opener in the person's language, which asks after their news and quotes no note.
    """
    if model:
        name, words, _ = resolve_recipient(muse, name, text, new=False, usage=keep_draft.usage)
        if new:
            raise UsageError("The model writes from a person's brief, and someone --new has none.")
        return _keep_model_draft(muse, muse.people.get(name), f"{words} {about}".strip(), agree, stop)
    if about:
        raise UsageError("--about tells a model what to write. Add --model, or put your own text in quotes.")
    with muse.store.change("draft"):
        if not text and not new and _has_text_after_name(muse, name):
            name, text = "", name
        if not new and (only := _find_by_first_name(muse, name or text)):
            name, text = only.id, text if name else ""
        name, words, remark = resolve_recipient(muse, name, text, new=new, usage=keep_draft.usage)
        draft = muse.drafts.add(name, words, new=new)
    about = dot_join(f"to {one_line(draft.contact, 60)}", one_line(draft.text), remark)
    return Answer(draft, dot_join(f"Draft #{draft.id} {about}", "not sent"), preview=f"Draft {about}")


def _keep_model_draft(muse: Companion, person: Person, about: str, agree: str, stop: "Event | None") -> Answer:
    from ...assistant.client import ModelClient, ModelError
    from ...assistant.draft import find_quoted_note, write_draft

    model = ModelClient(muse, agree, stop)
    try:
        text = write_draft(muse, model, person, about)
    except ModelError as error:
        draft, warning = muse.drafts.add(muse.people.get(person.id).id), f"{error} This is the rules' opener."
    else:
        draft = muse.drafts.add(muse.people.get(person.id).id, text, model=model.name)
        note = find_quoted_note(text, muse.notes.list(person.id))
        warning = note and f"It repeats words of your private note #{note.id}. Read it before you send it."
    heading = f"Draft #{draft.id} to {one_line(draft.contact, 60)}"
    say = dot_join(heading, draft.model and "by the model", one_line(draft.text, 600), "not sent")
    return Answer(draft, say, warning=warning)


def _find_by_first_name(muse: Companion, typed: str) -> Person | None:
    """The only person whose first name is `typed`, if it is nobody's whole name. A draft is read before it is sent."""
    roster = muse.people.roster
    if not typed.isalpha() or roster.names.find_exact(typed):
        return None
    similar = roster.by_ids(roster.names.find_similar(typed))
    return similar[0] if len(similar) == 1 and fold(similar[0].name).startswith(f"{fold(typed)} ") else None


def _has_text_after_name(muse: Companion, quoted: str) -> bool:
    """Whether a lone quoted argument is “Lin how are you” and not a name such as “Lin Wei”."""
    if muse.people.roster.names.find_exact(quoted) or muse.people.roster.by_id(quoted):
        return False
    return ": " in quoted or "：" in quoted or (muse.people.match_prefix(quoted) is not None and not quoted.istitle())


@command(
    "wechat greet",
    text("occasion", "OCCASION"),
    option("tag", "T", help="Only the people with this tag"),
    option("to", "NAME", completes=("name",), help="Only this person, who may be someone new"),
    remote=True,
    example="muse wechat greet 春节 --tag family",
)
def greet(muse: Companion, occasion: str, tag: str = "", to: str = "") -> Answer:
    """Keep one greeting a person for a festival, or for the birthdays of the coming week.

    Each is a draft in that person's language. Run again, it lists the greetings that are not sent yet.
    """
    count = len(muse.people)
    drafts = muse.drafts.greet(occasion, tag=tag, to=to)
    if not drafts:
        return Answer(drafts, "Nobody is left to greet. A birthday is greeted from a week before it.")
    say = dot_join(
        drafts[0].occasion, f"{format_count(len(drafts), 'greeting')} to send", describe_new_people(muse, count)
    )
    return Answer(drafts, say[0].upper() + say[1:], lambda: greetings_page(drafts), view="greetings")


@command(
    "wechat drafts",
    word("which", "all", required=False, choices=("all",)),
    switch("all", help="Sent and dismissed ones too"),
    LIMIT,
    remote=True,
)
def list_drafts(muse: Companion, which: str = "", all: bool = False, limit: int | None = None) -> Answer:
    """List the drafts that are not sent, newest first."""
    all = all or bool(which)
    drafts = muse.drafts.list(all=all, limit=limit)
    return Answer(drafts, page=lambda: drafts_page(drafts, all=all))


def _mark_draft(muse: Companion, id: str, status: str) -> Answer:
    draft = muse.drafts.mark(id, status)
    words = {"sent": "Marked sent", "dismissed": "Dismissed", "open": "Open again"}[draft.status]
    return Answer(draft, dot_join(words, f"#{draft.id} to {one_line(draft.contact, 60)}", one_line(draft.text, 80)))


@command("wechat sent", DRAFT_ID, preview=True, remote=True)
def sent(muse: Companion, id: str) -> Answer:
    """Say that you sent a draft. That counts as contact."""
    return _mark_draft(muse, id, "sent")


@command("wechat dismissed", DRAFT_ID, aliases=("dismiss",), preview=True, remote=True)
def dismissed(muse: Companion, id: str) -> Answer:
    """Put a draft aside unsent."""
    return _mark_draft(muse, id, "dismissed")


@command("wechat reopen", DRAFT_ID, preview=True, remote=True)
def reopen(muse: Companion, id: str) -> Answer:
    """Make a sent or dismissed draft open again."""
    return _mark_draft(muse, id, "open")


@command("wechat mark", DRAFT_ID, word("status", choices=DRAFT_STATUSES), preview=True, remote=True)
def mark(muse: Companion, id: str, status: str) -> Answer:
    """Say where a draft stands."""
    return _mark_draft(muse, id, status)
