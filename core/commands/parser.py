"""Parsing a palette line or the shell's arguments as a request. Both follow one grammar."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Any

from msgspec import Struct, structs

from ..errors import MissingArgumentError, MuseError, UsageError
from ..text.quoting import quote
from ..text.strings import fold, one_line
from .declaration import Argument, Command, option, switch
from .registry import COMMAND_GROUPS, all_commands, find_command, resolve_group
from .tokens import Token, join_tokens, tokenize_argv, tokenize_line

SLASHES = "/／、"
_MIND = option("mind", "MIND")
_SHELL = (option("home", "DIR"), switch("json"), switch("help"))

_WHEN_FLAGS = ("by", "deadline", "due")
"""A command that has one of these takes the others for it."""


class CommandRequest(Struct, frozen=True):
    """A command with its arguments, and the flags that every command takes."""

    command: Command
    arguments: dict[str, Any]
    json: bool = False
    mind: str = ""
    home: str = ""

    @property
    def asks_model(self) -> bool:
        """Whether running it sends something to the user's model. Such a request is never rehearsed."""
        return self.command.needs_model or bool(self.arguments.get("model"))

    @property
    def is_slow(self) -> bool:
        """Whether it can take seconds."""
        return self.command.slow or self.asks_model

    def answered(self, flag: str, reply: str) -> "CommandRequest":
        """This request with the reply to a QuestionError."""
        argument = next(each for each in self.command.arguments if each.flag == flag)
        value = [*self.arguments.get(argument.name, ()), reply] if argument.many else reply
        return structs.replace(self, arguments=self.arguments | {argument.name: value})


def parse_line(line: str) -> CommandRequest:
    """Read a palette line. The slash may be left out, and so may `muse`."""
    tokens = tokenize_line(line.strip().lstrip(SLASHES))
    as_json = bool(tokens) and fold(tokens[-1].raw[:7]) == "--json"
    command, rest = split_command(tokens[:-1] if as_json else tokens, any_group=True)
    arguments, common = _ArgumentParser(command, (_MIND,), strict=False).read(rest)
    return CommandRequest(command, arguments, as_json, common.get("mind", ""))


def parse_argv(argv: Sequence[str]) -> CommandRequest:
    """Read what follows `muse` in the shell."""
    tokens = tokenize_argv(argv)
    common_first: list[Token] = []
    while tokens and (name := tokens[0].value.partition("=")[0]) in ("--home", "--mind", "--json", "--help", "-h"):
        count = 2 if tokens[0].value in ("--home", "--mind") else 1
        common_first += tokenize_argv(["--help"]) if name == "-h" else tokens[:count]
        tokens = tokens[count:]
    command, rest = split_command(tokens)
    parser = _ArgumentParser(command, (_MIND, *_SHELL), strict=True)
    flags = [token.value for token in takewhile(lambda token: token.value != "--", rest)]
    if "--help" in (*flags, *(token.value for token in common_first)) or flags == ["-h"]:
        topic = command.name.removeprefix("muse ") if tokens else ""
        topic = topic.replace("wechat", "people") if tokens and fold(tokens[0].value) == "people" else topic
        as_json = "--json" in (*flags, *(token.value for token in common_first))
        return parse_argv(["help", *topic.split(), *["--json"] * as_json])
    arguments, common = parser.read([*common_first, *rest])
    return CommandRequest(command, arguments, common.get("json", False), common.get("mind", ""), common.get("home", ""))


def split_command(tokens: Sequence[Token], *, any_group: bool = False) -> tuple[Command, Sequence[Token]]:
    """The command that `tokens` open with, and the tokens after its name."""
    first = fold(tokens[0].value).lstrip("/").rstrip(":") if tokens else ""
    group, rest = (first, tokens[1:]) if first in COMMAND_GROUPS else ("muse", tokens)
    word = fold(rest[0].value).rstrip(":") if rest else ""
    if any_group and first == "people" and word and not find_command(first, word):
        found = find_command("wechat", first)  # in the palette, `/people WORD` also lists those who fit WORD
    elif not word or (word.startswith("--") and (first in COMMAND_GROUPS or word in ("--json", "--mind"))):
        found = find_command(group, "panel" if group == "muse" else "")
    else:
        groups = COMMAND_GROUPS if any_group and first not in COMMAND_GROUPS else (group,)
        found = next(filter(None, (find_command(each, word) for each in groups)), None)
        rest = rest[1:]
    if found is None:
        raise UsageError(_describe_unknown(group, word))
    return found, rest


@lru_cache(maxsize=8)
def _describe_unknown(group: str, word: str) -> str:
    from difflib import get_close_matches

    commands = [each for each in all_commands() if not each.needs_model]
    names = {each.name.rpartition(" ")[2]: each.name for each in commands}
    own = [each.name.partition(" ")[2] for each in commands if each.name.startswith(resolve_group(group))]
    names |= {name: f"{group} {name}" for name in own if name}
    near = [f"`{names[name]}`" for name in get_close_matches(word[:40], names, 2, 0.7)]
    hint = f"Did you mean {' or '.join(near)}? " if near else ""
    return f"There is no command `{group} {one_line(word, 40)}`. {hint}`muse help all` lists them."


class _ArgumentParser:
    """Assigns the tokens after a command's name to its arguments."""

    def __init__(self, command: Command, common: Sequence[Argument], *, strict: bool) -> None:
        self._command = command
        self._common = common
        self._strict = strict
        self._flags = {each.flag: each for each in (*common, *command.arguments) if each.kind in ("option", "switch")}
        if timed := next((self._flags[each] for each in _WHEN_FLAGS if each in self._flags), None):
            self._flags = dict.fromkeys(_WHEN_FLAGS, timed) | self._flags
        self._any_field = next((each for each in command.arguments if each.kind == "fields"), None)
        self._slots = [each for each in command.arguments if not each.flag]
        self._values: dict[str, Any] = {}

    def read(self, tokens: Sequence[Token]) -> tuple[dict[str, Any], dict[str, Any]]:
        positionals: list[Token] = []
        at = 0
        while at < len(tokens):
            token = tokens[at]
            at += 1
            if self._strict and token.value == "--":
                positionals += tokens[at:]
                break
            if found := self._match_flag(token):
                at = self._read_option(*found, tokens, at, positionals)
            elif self._strict and token.value[:2] == "--" and token.value[2:3].isalpha() and not token.quoted:
                raise self._usage_error(
                    f"`{self._command.name}` has no {token.value[:40]}. To mean it as text, put -- first."
                )
            else:
                positionals.append(token)
        self._read_positionals(positionals)
        for each in self._command.arguments:
            if each.required and each.name not in self._values:
                flag = f"--{each.flag} " if each.flag else ""
                raise MissingArgumentError(f"{flag}{each.placeholder} is missing.", usage=self._command.usage)
        own = {each.name for each in self._command.arguments}
        common = {each.name: self._values[each.name] for each in self._common if each.name in self._values}
        return {name: value for name, value in self._values.items() if name in own}, common

    def _match_flag(self, token: Token) -> tuple[Argument, str, str | None] | None:
        """The option that `token` names, its flag, and the value after `=` if there is one."""
        head, equals, value = token.raw.partition("=")
        flag = fold(head[:40])
        if not flag.startswith("--") or not flag[2:3].isalpha() or " " in flag:
            return None
        found = self._flags.get(flag[2:].replace("_", "-")) or self._any_field
        return (found, flag[2:], value if equals else None) if found else None

    def _read_option(
        self,
        argument: Argument,
        flag: str,
        value: str | None,
        tokens: Sequence[Token],
        at: int,
        positionals: list[Token],
    ) -> int:
        if argument.kind == "switch":
            if value is not None:
                raise self._usage_error(f"--{flag} takes no value.")
            self._values[argument.name] = True
            return at
        if value is None:
            if at == len(tokens) or self._match_flag(tokens[at]):
                raise self._usage_error(f"--{flag} needs a value.")
            end = at + 1
            # Once the line has all the words it needs, the words after a flag can only be that flag's.
            needed = sum(each.min_words for each in self._slots if each.required)
            if argument.several:
                while len(positionals) >= needed and end < len(tokens) and not tokens[end].raw.startswith("--"):
                    end += 1
            elif argument.phrase and len(positionals) >= needed and not (self._strict and tokens[at].quoted):
                while end < len(tokens) and not self._ends_phrase(tokens[end]):
                    end += 1
            taken, at = tokens[at:end], end
            value = " ".join(quote(token.value) for token in taken) if argument.several else join_tokens(taken)
        if argument.kind == "fields":
            self._values.setdefault(argument.name, {}).setdefault(flag.replace("-", "_"), []).append(value)
        elif argument.many:
            self._values.setdefault(argument.name, []).append(self._convert(argument, value))
        else:
            self._values[argument.name] = self._convert(argument, value)
        return at

    def _ends_phrase(self, token: Token) -> bool:
        return bool(self._match_flag(token)) or (self._strict and (token.quoted or token.value.startswith("--")))

    def _read_positionals(self, positionals: list[Token]) -> None:
        for index, slot in enumerate(self._slots):
            later = self._slots[index + 1 :]
            if not positionals:
                break
            count = 1
            if slot.kind == "quoted":
                separate = positionals[0].quoted or (len(positionals) == 2 and positionals[1].quoted)
                count = int(separate and len(positionals) > sum(each.required for each in later))
            elif slot.kind in ("text", "words"):
                count = max(1, len(positionals) - sum(each.required for each in later))
            taken, positionals = positionals[:count], positionals[count:]
            if slot.kind == "words":
                self._values[slot.name] = [token.value for token in taken]
            elif taken:
                self._values[slot.name] = self._convert(slot, join_tokens(taken))
        if positionals:
            raise self._usage_error(f"`{self._command.name}` does not take “{one_line(join_tokens(positionals), 40)}”.")

    def _convert(self, argument: Argument, value: str) -> str | int:
        called = f"--{argument.flag}" if argument.flag else argument.placeholder
        if argument.number:
            try:
                return int(fold(value).removeprefix("#").removesuffix("%")[:30])
            except ValueError:
                raise self._usage_error(f"{called} must be a whole number, not “{one_line(value, 40)}”.") from None
        if argument.choices:
            if fold(value) not in argument.choices:
                raise self._usage_error(
                    f"{called} must be one of {', '.join(argument.choices)}, not “{one_line(value, 40)}”."
                )
            return fold(value)
        return value

    def _usage_error(self, problem: str) -> MuseError:
        return UsageError(problem, usage=self._command.usage)
