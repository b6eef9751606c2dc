"""Completions of an unfinished line, for the palette and the shells."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from msgspec import Struct

from ..companion import Companion
from ..errors import MuseError
from ..kinds.operations import find_record, table_for
from ..kinds.spec import spec_for
from ..overview.mind_pulse import has_mind_records
from ..settings import list_settings
from ..text.quoting import quote
from ..text.strings import fold, one_line
from ..views.settings import list_in_use
from .declaration import Argument, Command
from .model_arguments import is_in_sight
from .parser import SLASHES, split_command
from .registry import COMMAND_GROUPS, all_commands, resolve_group
from .tokens import Token, tokenize_line

_RECORDS = ("goal", "reminder", "article", "topic", "idea")
_QUOTES = "\"'“"
_ASKED_FOR = 3
"""What needs setting up is offered once this many of its letters are typed."""
_CLOSED = ("done", "cancelled", "resolved", "accepted", "rejected", "sent", "dismissed")


class Completion(Struct, frozen=True):
    """One completion."""

    word: str
    """What takes the place of the word being typed."""
    detail: str = ""
    """A record's title, or a line of help."""
    line: str = ""
    """The whole palette line with it."""


def complete(muse: Companion, line: str, limit: int = 30) -> list[Completion]:
    """The completions of a palette line whose cursor is at its end."""
    body = line.lstrip().lstrip(SLASHES)
    tokens = tokenize_line(body)
    typed = tokens.pop().raw if tokens and not body[-1].isspace() else ""
    start = line[: len(line) - len(typed)]
    if not tokens and typed:
        found = islice(_complete_first_word(muse, typed), limit)
        return [Completion(each.word, each.detail, f"/{each.word} ") for each in found]
    found = islice(complete_word(muse, tokens, typed), limit)
    return [Completion(each.word, each.detail, f"{start}{_quote_word(each.word)} ") for each in found]


def _complete_first_word(muse: Companion, typed: str) -> Iterator[Completion]:
    """The groups, and then the commands, which the palette lets one name without their group."""
    yield from _complete_groups(fold(typed).lstrip(_QUOTES))
    hidden = _list_hidden_commands(muse, typed)
    for each in all_commands():
        is_named = each.name.partition(" ")[2].startswith(fold(typed))
        if is_named and each.handler and is_in_sight(muse, each) and each.name not in hidden:
            yield Completion(each.name, each.summary)


def _list_hidden_commands(muse: Companion, typed: str) -> set[str]:
    from .manual import list_setup_commands

    if len(typed) >= _ASKED_FOR:
        return set()
    settings = muse.settings
    has_agent = settings.mind.command or has_mind_records(muse)
    in_use = {"muse sync": settings.sync.url, "muse telegram": settings.telegram.token, "muse ask": settings.model.url}
    unused = [each for each in list_setup_commands() if not in_use.get(each.name, has_agent)]
    aliases = {f"{each.name.split()[0]} {alias}" for each in unused for alias in each.aliases}
    return aliases | {each.name for each in unused}


def _quote_word(word: str) -> str:
    return word if word.startswith("--") else quote(word)


def complete_word(muse: Companion, before: Sequence[Token], typed: str) -> Iterator[Completion]:
    """What could take the place of `typed`, after the whole words `before` it."""
    wanted = fold(typed).lstrip(_QUOTES)
    if not before or (len(before) == 1 and fold(before[0].value) in COMMAND_GROUPS):
        group, hidden = fold(before[0].value) if before else "", _list_hidden_commands(muse, typed)
        commands = _complete_commands(muse, group, wanted)
        yield from (each for each in commands if f"{resolve_group(group or 'muse')} {each.word}" not in hidden)
        return
    with suppress(MuseError), muse.store.reading():
        command, given = split_command(before, any_group=True)
        if typed.startswith("-"):
            flags = (
                each for each in command.arguments if each.flag and each.kind != "fields" and is_in_sight(muse, each)
            )
            yield from _filter_by_prefix(wanted, (Completion(f"--{each.flag}", each.help) for each in flags))
            yield from _filter_by_prefix(wanted, _complete_edit_flags(muse, command, given))
        elif argument := argument_at(command, given):
            yield from _filter_by_prefix(wanted, map(Completion, argument.choices))
            for source in argument.completes:
                yield from _complete_values(muse, command, source, wanted)


def argument_at(command: Command, given: Sequence[Token]) -> Argument | None:
    """The argument that the next word after `given` begins."""
    flags = {f"--{each.flag}": each for each in command.arguments if each.flag}
    slots = [each for each in command.arguments if not each.flag and each.kind != "quoted"]
    waiting, words = None, 0
    for token in given:
        if waiting:
            waiting = None
        elif token.raw in flags:
            waiting = flags[token.raw] if flags[token.raw].kind == "option" else None
        else:
            words += 1
    return waiting or (slots[words] if words < len(slots) else slots[-1] if slots and slots[-1].many else None)


def _filter_by_prefix(wanted: str, completions: Iterable[Completion]) -> Iterator[Completion]:
    return (each for each in completions if each.word.startswith(wanted))


def _complete_groups(wanted: str) -> Iterator[Completion]:
    groups = {
        "muse": "Goals, Feed and reminders",
        "people": "People and drafts",
        "wechat": "Another name for people",
        "mind": "Long-term memory",
    }
    return _filter_by_prefix(wanted, map(Completion, groups, groups.values()))


def _complete_commands(muse: Companion, group: str, wanted: str) -> Iterator[Completion]:
    from .manual import commands_by_heading

    if not group:
        yield from _complete_groups(wanted)
    for command in (command for commands in commands_by_heading().values() for command in commands):
        its_group, _, word = command.name.partition(" ")
        if word and its_group == resolve_group(group or "muse") and is_in_sight(muse, command):
            yield from _filter_by_prefix(
                wanted, (Completion(name, command.summary) for name in (word, *command.aliases))
            )


def _complete_edit_flags(muse: Companion, command: Command, given: Sequence[Token]) -> Iterator[Completion]:
    if given and any(each.kind == "fields" for each in command.arguments):
        spec = spec_for(type(find_record(muse, given[0].value)))
        yield from (Completion(f"--{name}") for name in (spec.editable if spec else ()))


def _complete_values(muse: Companion, command: Command, source: str, wanted: str) -> Iterator[Completion]:
    if source == "name":
        yield from map(Completion, muse.people.complete(wanted, 30))
    elif source == "setting":
        settings = list_settings(muse.settings)
        offered = settings if len(wanted) >= _ASKED_FOR else list_in_use(settings)
        yield from (Completion(each.key, each.description) for each in offered if wanted in each.key)
    elif source == "backup":
        yield from (Completion(backup.name) for backup in muse.store.backups.all() if wanted in backup.name)
    elif source == "help":
        from .manual import LISTING_TOPICS, TOPICS

        yield from _filter_by_prefix(wanted, map(Completion, ("all", *LISTING_TOPICS, *TOPICS)))
        yield from _complete_commands(muse, "", wanted)
    else:
        nouns = _RECORDS if source == "record" else (source,)
        for kind in muse.store.kinds():
            if kind.stored_as.noun in nouns or (source == "record" and wanted.startswith(f"{kind.stored_as.prefix}-")):
                yield from _complete_records(
                    table_for(muse, kind).all(), wanted, closed=command.name.endswith("reopen")
                )


def _complete_records(records: Iterable[Any], wanted: str, *, closed: bool) -> Iterator[Completion]:
    """Newest first. Closed records are offered only where asked for, by the command or by their whole id."""
    for record in reversed(list(records)):
        record_id = str(record.id)
        is_closed = getattr(record, "status", "") in _CLOSED or bool(getattr(record, "settled", None))
        if is_closed == closed or record_id == wanted:
            by_id = record_id.startswith(wanted) or record_id.rpartition("-")[2] == wanted.removeprefix("#")
            if by_id or wanted in record.label.casefold():
                yield Completion(record_id, one_line(record.label, 80))
