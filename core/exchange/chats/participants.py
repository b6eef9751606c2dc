"""Which side of a chat is the user, and who is on the other. Muse asks rather than guesses."""

from collections.abc import Collection
from dataclasses import dataclass

from ...errors import QuestionError
from ...text.strings import fold
from ..format import ImportOptions
from .chat import Chat, clean_sender_name

_ALWAYS_ME = ("我",)


@dataclass(frozen=True)
class Participants:
    """The two sides of a private chat: the user and the other person."""

    chat: Chat
    mine: frozenset[str]
    """The senders who are the user."""
    other: str
    """The other person's name; empty if the file does not give it."""
    account: str


def sender_key(name: str) -> str:
    """The form in which a sender's name and a typed one compare equal."""
    return fold(clean_sender_name(name)).removeprefix("~ ")


def is_group(chat: Chat, options: ImportOptions) -> bool:
    """Whether `chat` is anything but two people's."""
    if chat.group is not None:
        return chat.group
    if chat.mine is not None:
        return len(chat.senders.keys() - chat.mine) > 1
    names = {sender_key(chat.name_of(sender)) for sender in chat.senders}
    if len(names) == 2 and chat.named_after_member and not options.with_:
        title = sender_key(chat.name)
        return not any(name in title or title in name or name.startswith("+") for name in names)
    return len(names) > 2


def identify_participants(chat: Chat, options: ImportOptions, remembered: Collection[str], where: str) -> Participants:
    """Tell the sides of a private chat apart, by the file, the options or the names that the user gave before."""
    mine = frozenset(_find_own_senders(chat, options, remembered, where) if chat.mine is None else chat.mine)
    theirs = [sender for sender in chat.senders if sender not in mine]
    me = {*map(sender_key, [*remembered, *options.me]), *(sender_key(chat.name_of(sender)) for sender in mine)}
    members = [name for name in chat.members if sender_key(name) not in me]
    written = chat.name_of(theirs[0]) if theirs else members[0] if len(members) == 1 else ""
    # Where ids tell the senders apart, the chat's name is the one that the user gave that person.
    name = "" if chat.anonymous else (chat.name if chat.account else "") or written or chat.name
    by_id = theirs[0] if theirs and theirs[0].startswith("wxid_") else ""
    return Participants(chat, mine, clean_sender_name(name).removeprefix("~ "), chat.account or by_id)


def find_own_group_senders(chat: Chat, names: Collection[str]) -> frozenset[str]:
    """The user's senders in a group, by the file or by their `names`. Nothing is asked, so there may be none."""
    keys = set(map(sender_key, (*names, *_ALWAYS_ME)))
    return frozenset(chat.mine or (sender for sender in chat.senders if sender_key(chat.name_of(sender)) in keys))


def _find_own_senders(chat: Chat, options: ImportOptions, remembered: Collection[str], where: str) -> set[str]:
    def find_senders(*names: str | None) -> set[str]:
        keys = {sender_key(name) for name in names if name}
        return {sender for sender in chat.senders if {sender_key(sender), sender_key(chat.name_of(sender))} & keys}

    everyone = set(chat.senders)
    names = list(dict.fromkeys(map(chat.name_of, chat.senders)))
    if found := find_senders(*options.me):
        return found
    if theirs := find_senders(options.with_):
        return everyone - theirs
    found = find_senders(*remembered, *_ALWAYS_ME)
    if found and (found != everyone or len(names) == 1):
        return found
    if len(names) == 1 and (options.me or (remembered and (not chat.name or find_senders(chat.name)))):
        return set()
    question = f"Which of the names in {where} is you?"
    if len(names) == 1:
        question = f"Only {names[0]} writes in {where}. What is your own name in that chat?"
    elif options.me:
        question = f"Nobody in {where} is called {' or '.join(options.me)}. Which name is you?"
    # The one that the chat or its file is named after is the less likely.
    names.sort(key=lambda name: sender_key(name) == sender_key(chat.name) or f"{name}." in where)
    raise QuestionError(question, "me", names)
