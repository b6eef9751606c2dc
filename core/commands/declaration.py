"""Declaring a command and its arguments. One declaration feeds the palette, the shell, completions and the manual."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from msgspec import Struct

from ..views.page import Page


class Answer(Struct, frozen=True):
    """What a command gives back."""

    value: object
    """The record or the listing: what `--json` prints."""
    say: str = ""
    """One line on what happened: the toast, and the shell's answer."""
    page: Callable[[], Page] | None = None
    """What to show, built only if someone looks."""
    preview: str = ""
    """`say` as it reads before the command is run, where that differs."""
    output: bytes | None = None
    """A document for the shell to print as it is."""
    ok: bool = True
    """False makes the shell exit with 1 after showing the answer."""
    view: Literal[
        "greetings", "page", "record", "checklist", "article", "report", "review", "agenda", "catch-up", "weekly"
    ] = "page"
    """Which screen the dashboard opens for `page`. With `record` and `article`, `value` is that record."""
    offers: Sequence[Any] = ()
    """What plain words could be kept as, for the dashboard to offer for ticking."""
    highlights: Callable[[], Sequence[Any]] | None = None
    """Lists the lines of the chats that were read, for the dashboard to offer for ticking."""
    warning: str | None = None
    """What the user should check, though the command worked: on standard error, and after the preview or the toast."""


class Argument(Struct, frozen=True):
    """One part of a command's line. The functions below make each kind."""

    kind: Literal["word", "text", "words", "quoted", "option", "switch", "fields"]
    name: str
    """The handler's parameter."""
    placeholder: str = ""
    """Its name in the usage, such as WHEN."""
    flag: str = ""
    required: bool = False
    number: bool = False
    choices: Sequence[str] = ()
    completes: Sequence[str] = ()
    """Nouns of the records whose ids fit here, or one of record, name, path, setting, backup and help."""
    many: bool = False
    phrase: bool = False
    """Whether an option's value may be several words without quotes."""
    several: bool = False
    """Whether an option takes quoted words too, as a list of names does. Its value keeps their quotes."""
    min_words: int = 1
    """Words that a text must have before an option after it takes more than one."""
    stdin: bool = False
    """Whether `-` stands for standard input."""
    help: str = ""
    local: bool = False
    """Whether it may be given only on this machine, though its command is `remote`."""
    needs_model: bool = False
    """Whether it is out of sight until a model is set up. The usage never names it."""


def word(name: str, placeholder: str = "", *, required: bool = True, **details: Any) -> Argument:
    """One word or quoted argument."""
    return Argument("word", name, placeholder or name.upper(), required=required, **details)


def text(name: str, placeholder: str = "", *, required: bool = True, **details: Any) -> Argument:
    """Free text: every word that no other argument takes, as typed."""
    return Argument("text", name, placeholder or name.upper(), required=required, **details)


def words(name: str, placeholder: str = "", *, required: bool = True, **details: Any) -> Argument:
    """Every remaining word, as a list."""
    return Argument("words", name, placeholder or name.upper(), required=required, many=True, **details)


def quoted(name: str) -> Argument:
    """The first argument, where quotes set it apart from the text that follows; else nothing."""
    return Argument("quoted", name)


def option(name: str, placeholder: str = "T", *, flag: str = "", **details: Any) -> Argument:
    """`--name VALUE`. A T, TEXT, WHEN, RULE, NAME or D may be several words."""
    details.setdefault(
        "phrase", placeholder in ("T", "TEXT", "WHEN", "RULE", "NAME", "D") and not details.get("choices")
    )
    return Argument("option", name, placeholder, flag or name.replace("_", "-"), **details)


def switch(name: str, *, flag: str = "", help: str = "", **details: Any) -> Argument:
    """`--name`, on or off."""
    return Argument("switch", name, flag=flag or name.replace("_", "-"), help=help, **details)


def fields(name: str) -> Argument:
    """Any `--FIELD VALUE`, gathered as a dict of lists."""
    return Argument("fields", name, "VALUE", "FIELD", required=True, phrase=True)


LIMIT = option("limit", "N", number=True, help="At most this many")


class Command(Struct, frozen=True, kw_only=True):
    """A line that the palette and the shell both understand."""

    name: str
    """The group and the word: `muse goal`, `wechat note`. `wechat` alone is that group's panel."""
    arguments: Sequence[Argument]
    handler: Callable[..., Answer] | None
    """Takes the Companion, then the arguments that were given. None for a program of the shell."""
    help: str
    aliases: Sequence[str] = ()
    preview: bool = False
    """Whether it can be rehearsed while it is typed: it is quick and touches nothing but the store."""
    slow: bool = False
    """Whether it can take seconds, so that the dashboard runs it in the background."""
    live: bool = False
    """Whether the dashboard runs it again after each change while its page is open. A quick listing is, by default."""
    takes: Sequence[str] = ()
    """What it wants from the front end, of `stdin`, `progress`, `stop` (an Event) and `ask_secret`."""
    remote: bool = False
    """Whether it may run from afar: it names no path, changes no setting, starts no program and restores nothing."""
    needs_model: bool = False
    """Whether it always asks the user's model, and so is out of sight until one is set up."""
    example: str = ""

    @property
    def summary(self) -> str:
        """The first line of its help."""
        return self.help.partition("\n")[0]

    @property
    def usage(self) -> str:
        """Its line with placeholders: `muse goal TITLE [--tag T]...`."""
        shown = (each for each in self.arguments if each.kind != "quoted" and not each.needs_model)
        return " ".join([self.name, *map(_format_usage, shown)])


def _format_usage(argument: Argument) -> str:
    placeholder = "|".join(argument.choices) if 0 < len(argument.choices) <= 5 else argument.placeholder
    placeholder = f"--{argument.flag} {placeholder}".strip() if argument.flag else placeholder
    return (placeholder if argument.required or "[" in placeholder else f"[{placeholder}]") + "..." * argument.many


def command(name: str, *arguments: Argument, **details: Any) -> Callable[[Callable[..., Answer]], Command]:
    """Declare the function below as a command. Its docstring is the help."""
    details.setdefault("live", LIMIT in arguments and not details.get("slow"))

    def declare(handler: Callable[..., Answer]) -> Command:
        lines = (handler.__doc__ or "").strip().splitlines()
        return Command(
            name=name, arguments=arguments, handler=handler, help="\n".join(map(str.strip, lines)), **details
        )

    return declare


def program(name: str, help: str, *arguments: Argument, **details: Any) -> Command:
    """Declare a line that only the shell runs, through `run` in `cli/programs/WORD.py`."""
    return Command(name=name, arguments=arguments, handler=None, help=help, **details)
