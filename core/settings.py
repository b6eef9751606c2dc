"""The user's `config.toml`: what may be in it, reading it and changing it."""

import re
from pathlib import Path
from typing import Annotated, Any, cast

import msgspec
from msgspec import Meta

from .errors import MuseError, Remedy
from .limits import DAYS, SYNC_KEY_MEGABYTES
from .platform import is_windows, split_command
from .store.files import replace_file
from .text.strings import fold
from .when.countries import is_known_country
from .when.hours import parse_hours, parse_time_of_day

Days = Annotated[int, Meta(ge=1, le=DAYS)]


class Section(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One table of the file. Each key's description is its line in `config` and in the manual."""


class MuseSection(Section, frozen=True, kw_only=True):
    """Goals, the Feed and reminders."""

    topic_days: Annotated[Days, Meta(description="Days until an interest expires")] = 14
    feed_chars: Annotated[int, Meta(ge=200, description="Characters of an article that an agent reads at once")] = 4000
    remind_chars: Annotated[int, Meta(ge=40, description="Characters of a due reminder passed to an agent")] = 240
    feed_per_day: Annotated[int, Meta(ge=1, description="Pieces picked from subscriptions in a day")] = 5
    feed_days: Annotated[Days, Meta(description="Days until an unread fetched piece ages out")] = 14
    country: Annotated[
        str, Meta(description="Two letters, like US or CN: its holidays, working days and date order")
    ] = ""


class WechatSection(Section, frozen=True, kw_only=True):
    """People."""

    quiet_days: Annotated[Days, Meta(description="Days without contact until someone is quiet")] = 21
    brief_notes: Annotated[int, Meta(ge=1, description="Notes in a brief")] = 5
    keep_notes: Annotated[
        Annotated[int, Meta(ge=10)] | None, Meta(description="Most notes to keep; the oldest go first")
    ] = None
    report_days: Annotated[Days, Meta(description="Days that the report covers")] = 30


class DashboardSection(Section, frozen=True, kw_only=True):
    """The dashboard."""

    theme: Annotated[str, Meta(description="The colour theme")] = "muse-dark"


class NotifySection(Section, frozen=True, kw_only=True):
    """Where `muse watch` sends notifications."""

    desktop: Annotated[bool, Meta(description="Notify on this machine's desktop")] = False
    targets: Annotated[tuple[str, ...], Meta(description="Apprise addresses to notify; never shown")] = ()
    digest: Annotated[str, Meta(description="The time of one morning message, like 07:30")] = ""
    quiet_hours: Annotated[str, Meta(description="When to hold notifications back, like 22:00-07:00")] = ""


class TelegramSection(Section, frozen=True, kw_only=True):
    """The bot."""

    token: Annotated[str, Meta(description="The bot's token; never shown")] = ""
    chat: Annotated[int | str | None, Meta(description="The owner's chat, which pairing sets")] = None
    api_url: Annotated[str, Meta(description="The Bot API server")] = "https://api.telegram.org"

    @property
    def is_paired(self) -> bool:
        """Whether there is a bot, and an owner for it to write to."""
        return bool(self.token and self.chat)


class ServerSection(Section, frozen=True, kw_only=True):
    """What agents can reach."""

    areas: Annotated[tuple[str, ...], Meta(description="Areas open to agents")] = ("plans", "feed", "people", "mind")
    hosts: Annotated[tuple[str, ...], Meta(description="More Host names that `serve` answers to")] = ()
    calls_per_minute: Annotated[int, Meta(ge=1, description="Requests that `serve` takes in a minute")] = 600


class MindSection(Section, frozen=True, kw_only=True):
    """The minds."""

    tenants: Annotated[tuple[str, ...], Meta(description="Minds besides companion")] = ()
    embeddings: Annotated[bool, Meta(description="Recall and Feed picks by meaning; downloads a model")] = False
    command: Annotated[
        tuple[str, ...], Meta(description="The agent that `mind run` starts, as a list of arguments")
    ] = ()
    run_seconds: Annotated[int, Meta(ge=1, le=86_400, description="Time limit of one run")] = 900
    run_every_minutes: Annotated[
        Annotated[int, Meta(ge=1)] | None, Meta(description="Minutes between the wakes that `watch` triggers")
    ] = None
    consent_domains: Annotated[dict[str, str], Meta(description="More consent domains, each with its least level")] = {}


class SyncSection(Section, frozen=True, kw_only=True):
    """The store that several machines share."""

    url: Annotated[str, Meta(description="The PostgreSQL address; never shown")] = ""
    auto: Annotated[bool, Meta(description="Sync without being asked")] = True
    key_megabytes: Annotated[
        int, Meta(ge=1, le=SYNC_KEY_MEGABYTES, description="Memory that each guess at a new store's passphrase costs")
    ] = 256


class Settings(Section, frozen=True, kw_only=True):
    """Everything in `config.toml`, with the defaults for what is not."""

    muse: MuseSection = MuseSection()
    wechat: WechatSection = WechatSection()
    dashboard: DashboardSection = DashboardSection()
    notify: NotifySection = NotifySection()
    server: ServerSection = ServerSection()
    mind: MindSection = msgspec.field(default_factory=MindSection)
    sync: SyncSection = SyncSection()
    telegram: TelegramSection = TelegramSection()
    keys: dict[str, str] = {}


class Setting(msgspec.Struct, frozen=True):
    """One key, as `config` shows it."""

    key: str
    value: Any
    default: Any
    description: str


def read_settings(path: Path) -> Settings:
    """The settings in `path`; the defaults if there is no such file."""
    text = _read_text(path)
    if not text:
        return Settings()
    import tomllib

    try:
        return _validate(tomllib.loads(text), path)
    except tomllib.TOMLDecodeError as error:
        raise MuseError(f"{path} is not valid TOML: {error}. Correct that line.") from None


def list_settings(settings: Settings) -> list[Setting]:
    """Every key with its value. Addresses hold secrets, so only their schemes show."""
    listed: list[Setting] = []
    for name in Settings.__struct_fields__:
        section = getattr(settings, name)
        if isinstance(section, Section):
            for field in msgspec.structs.fields(section):
                value = getattr(section, field.name)
                if (name, field.name) == ("notify", "targets"):
                    value = tuple(f"{target.partition('://')[0] if '://' in target else ''}://…" for target in value)
                if (name, field.name) == ("sync", "url"):
                    value = value and "postgresql://…"
                if name == "telegram" and isinstance(value, str):
                    value = value and "…" if field.name == "token" else re.sub("//.*@", "//…@", value)
                default, meta = getattr(type(section)(), field.name), field.type.__metadata__[-1]
                listed.append(Setting(f"{name}.{field.name}", value, default, meta.description))
    return listed + [Setting(f"keys.{name}", keys, None, "A key binding") for name, keys in settings.keys.items()]


def qualify_key(key: str) -> str:
    """`quiet_days` or `wechat.quiet_days` as the latter."""
    key = fold(key)
    known = [setting.key for setting in list_settings(Settings())]
    for name in known:
        if key in (name, name.partition(".")[2]):
            return name
    if key.startswith("keys.") and key[5:]:
        return key
    raise MuseError(f"There is no setting “{key[:80]}”. The settings are: {', '.join(known)} and keys.ID.")


def change_setting(path: Path, key: str, typed: str) -> Settings:
    """Set one key in the file, keeping its comments. `default` removes the key."""
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    section, _, name = qualify_key(key).partition(".")
    try:
        document: Any = tomlkit.parse(_read_text(path))
        table = document.setdefault(section, tomlkit.table())
        if section == "keys":
            _drop_nested(table, name)
        if typed.strip().lower() in ("default", "none", "never"):
            table.pop(name, None)
        else:
            table[name] = _parse_value(typed.strip(), getattr(getattr(Settings(), section), name, ""), section)
    except (TOMLKitError, TypeError, AttributeError) as error:
        raise MuseError(f"{path} cannot be changed: {error}. Correct it in an editor.") from None
    settings = _validate(document.unwrap(), path)
    replace_file(path.resolve(), document.as_string().encode())
    return settings


def _drop_nested(table: Any, name: str) -> None:
    """Take out a binding that was written without quotes, so that it does not stand beside the new one."""
    head, _, rest = name.partition(".")
    if rest and isinstance(inner := table.get(head), dict):
        inner = cast("dict[str, Any]", inner)
        _drop_nested(inner, rest)
        inner.pop(rest, None)


def _flatten(table: dict[str, Any], start: str = "") -> dict[str, Any]:
    """TOML reads an unquoted `goals.done = "x"` as a table inside a table."""
    flat: dict[str, Any] = {}
    for name, value in table.items():
        nested = isinstance(value, dict)
        flat |= _flatten(cast("dict[str, Any]", value), f"{start}{name}.") if nested else {start + name: value}
    return flat


def _parse_value(typed: str, default: object, section: str) -> object:
    import tomllib

    if isinstance(default, str) or section == "keys":
        return typed
    if isinstance(default, bool):
        return {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}.get(
            typed.lower(), typed
        )
    if typed.isdecimal():  # full-width digits too
        return int(typed[:30])
    is_list = isinstance(default, tuple)
    # In a Windows path, a single backslash starts no escape: C:\new is not C: and a line break.
    source = re.sub(r"\\{1,2}", r"\\\\", typed) if is_windows() and "'" not in typed else typed
    try:
        value = tomllib.loads(f"value = {source}")["value"]
        return [value] if is_list and isinstance(value, str) else value
    except tomllib.TOMLDecodeError:
        if not is_list:
            return typed
    try:
        return [word.rstrip(",") for word in split_command(typed)]
    except ValueError:
        raise MuseError('A quote is not closed. Give a list like ["one", "two"].') from None


def _read_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except (OSError, UnicodeDecodeError) as error:
        raise MuseError(f"Cannot read {path}: {error}. Save it as UTF-8, readable by you.") from None


def _validate(data: dict[str, Any], path: Path) -> Settings:
    if isinstance(data.get("keys"), dict):
        data = data | {"keys": _flatten(data["keys"])}
    try:
        settings = msgspec.convert(data, Settings)
    except msgspec.ValidationError as error:
        problem = str(error).replace("`$.", "`").replace("Object contains unknown field", "Unknown key")
        problem = (
            problem.replace("`int | null`", "`int`").replace("`int`", "a whole number").replace(">=", "of at least")
        )
        raise MuseError(
            f"{path}: {problem}.", Remedy("muse help settings", "lists the keys", lead="Correct it;")
        ) from None
    if settings.muse.country and not is_known_country(settings.muse.country.upper()):
        raise MuseError(
            f"{path}: muse.country is “{settings.muse.country[:20]}”. Give a country's two letters, like US, GB or CN."
        )
    if problem := _find_notify_problem(settings.notify) or find_telegram_problem(settings.telegram):
        raise MuseError(f"{path}: {problem}")
    if unknown := set(settings.server.areas) - set(ServerSection().areas):
        raise MuseError(f"{path}: server.areas has “{min(unknown)}”. Use any of: {', '.join(ServerSection().areas)}.")
    return settings


def _find_notify_problem(notify: NotifySection) -> str:
    if notify.digest and parse_time_of_day(notify.digest) is None:
        return f"notify.digest is “{notify.digest[:40]}”. Give a time like 07:30."
    if notify.quiet_hours and parse_hours(notify.quiet_hours) is None:
        return f"notify.quiet_hours is “{notify.quiet_hours[:40]}”. Give two different times, like 22:00-07:00."
    return ""


def find_telegram_problem(telegram: TelegramSection) -> str:
    """What is wrong with these settings, if anything. It quotes none, since any may hold the token by mistake."""
    if telegram.token and not re.fullmatch(r"\d+:[\w-]+", telegram.token, re.ASCII):
        return "telegram.token is not a bot's token. Copy the whole of it from @BotFather: digits, a colon and a key."
    if telegram.chat and not re.fullmatch("[0-9]{1,20}", str(telegram.chat)):
        return "telegram.chat is not the number of a private chat. Take it out, and run `muse telegram pair`."
    if not re.fullmatch(r"https?://\S+", telegram.api_url):
        return "telegram.api_url is not a web address. Give one that starts with https://."
    return ""
