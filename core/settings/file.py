"""Reading, listing and changing the settings in `config.toml`."""

import re
from pathlib import Path
from typing import Any, cast

import msgspec

from ..errors import MuseError, Remedy
from ..platform import is_windows, split_command
from ..store.files import replace_file
from ..text.strings import fold
from .checks import find_problem
from .sections import Section, Settings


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
                if field.name.endswith("url") and name not in ("sync", "telegram"):
                    value = re.sub("//.*@", "//…@", str(value))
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
    if problem := find_problem(settings):
        raise MuseError(f"{path}: {problem}")
    return settings
