"""From a type annotation to its JSON Schema, and to a lenient reader of what models really send."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NewType, Union, cast, get_args, get_origin, get_type_hints

import msgspec

from ..errors import UsageError
from ..text.strings import fold, one_line
from .payload import decode_embedded_json

_TRUE = {"true", "yes", "on", "1"}
_FALSE = {"false", "no", "off", "0"}
_LARGEST = 2**53


@dataclass(frozen=True)
class Between:
    """The range of a number, as in `Annotated[int, Between(1, 100)]`."""

    least: float
    most: float


Limit = Annotated[int, Between(1, 10**8)]
"""The most results that a listing may have."""


JsonText = NewType("JsonText", str)
"""JSON in a string, for an object whose members no schema can list. The object itself is read too."""


@dataclass(frozen=True)
class OneOf:
    """The words that a string may be, as in `Annotated[str, OneOf(KINDS)]`, where no `Literal` lists them.

    `also` maps other words that are understood, but not offered, to one of those.
    """

    words: tuple[str, ...]
    also: Mapping[str, str] = field(default_factory=dict[str, str], hash=False)


@dataclass(frozen=True)
class ArgumentType:
    """What one value must look like. `convert` takes the value and its name, and returns None where it does not fit."""

    schema: dict[str, Any]
    expected: str
    convert: Callable[[Any, str], Any]

    def read(self, value: Any, name: str) -> Any:
        """Return `value` in the declared type, or refuse it with what to send instead."""
        converted = self.convert(value, name)
        if converted is None:
            given = one_line(json.dumps(value, ensure_ascii=False), 80)
            raise UsageError(f"`{name}` must be {self.expected}, not {given}.")
        return converted


@dataclass(frozen=True)
class ToolArgument:
    """One named value of a call."""

    name: str
    type: ArgumentType
    required: bool
    default: Any = None

    @property
    def holds_words(self) -> bool:
        """Whether it is free text, or a list of that."""
        schema = self.type.schema.get("items", self.type.schema)
        return schema.get("type") == "string" and "enum" not in schema

    def is_blank(self, value: Any) -> bool:
        """Whether `value` is a model's way to leave this out. For free text, an empty string is a value."""
        free_text = self.type.schema.get("type") == "string" and "enum" not in self.type.schema
        return value is None or (not free_text and isinstance(value, str) and value.strip() in ("", "null"))


def read_arguments(arguments: Sequence[ToolArgument], given: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """The declared arguments that `given` holds, each in its type."""
    present = [argument for argument in arguments if not argument.is_blank(given.get(argument.name))]
    missing = [
        f"`{prefix}{argument.name}` ({argument.type.expected})"
        for argument in arguments
        if argument.required and argument not in present
    ]
    if missing:
        raise UsageError(f"Add the required {' and '.join(missing)}.")
    return {each.name: each.type.read(given[each.name], prefix + each.name) for each in present}


def object_schema(arguments: Sequence[ToolArgument]) -> dict[str, Any]:
    """The schema of an object with these members."""
    schema: dict[str, Any] = {"type": "object", "properties": {each.name: each.type.schema for each in arguments}}
    if required := [each.name for each in arguments if each.required]:
        schema["required"] = required
    return schema


def resolve_type(annotation: Any) -> ArgumentType:
    """The type that a parameter's annotation declares."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        base = resolve_type(parts[0])
        for note in parts[1:]:
            base = _apply_annotation(base, note)
        return base
    if origin in (Union, UnionType):
        return _union_type([resolve_type(part) for part in parts if part is not NoneType])
    if origin is Literal:
        return _choice_type({word: word for word in parts})
    if origin in (list, tuple, Sequence):
        return _array_type(resolve_type(parts[0]), list if origin is list else tuple)
    if origin in (dict, Mapping):
        return _mapping_type(resolve_type(parts[1]))
    if annotation in _SCALAR_TYPES:
        return _SCALAR_TYPES[annotation]
    if issubclass(annotation, Enum):
        return _choice_type({member.value: member for member in annotation})
    if issubclass(annotation, msgspec.Struct):
        return _struct_type(annotation)
    raise TypeError(f"A tool cannot take an argument of type {annotation!r}.")


def _to_text(value: Any, _: str) -> str | None:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(value)
    return value if isinstance(value, str) else None


def _to_json_text(value: Any, _: str) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _to_number(value: Any, _: str) -> float | None:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    try:
        number = float(value.strip().removesuffix("%") if isinstance(value, str) else value)
    except (ValueError, OverflowError):
        return None
    return number if math.isfinite(number) and abs(number) < _LARGEST else None


def _to_integer(value: Any, name: str) -> int | None:
    number = _to_number(value, name)
    return int(number) if number is not None and number.is_integer() else None


def _to_boolean(value: Any, _: str) -> bool | None:
    word = str(value).strip().lower()
    return True if word in _TRUE else False if word in _FALSE else None


_SCALAR_TYPES: Mapping[Any, ArgumentType] = {
    str: ArgumentType({"type": "string"}, "a string", _to_text),
    int: ArgumentType({"type": "integer"}, "a whole number", _to_integer),
    float: ArgumentType({"type": "number"}, "a number", _to_number),
    bool: ArgumentType({"type": "boolean"}, "true or false", _to_boolean),
    JsonText: ArgumentType({"type": "string"}, "an object, or its JSON", _to_json_text),
    Any: ArgumentType({}, "any value", lambda value, _: value),
}


def normalize_word(word: str) -> str:
    """The form in which `In progress`, `in-progress` and `in_progress` compare equal."""
    return fold(word).replace("-", "_").replace(" ", "_")


def _choice_type(values: Mapping[str, Any], also: Mapping[str, Any] | None = None) -> ArgumentType:
    spelled = {normalize_word(word): value for word, value in {**(also or {}), **values}.items()}
    return ArgumentType(
        {"type": "string", "enum": list(values)},
        f"one of {', '.join(values)}",
        lambda value, _: spelled.get(normalize_word(value)) if isinstance(value, str) else None,
    )


def _apply_annotation(base: ArgumentType, note: object) -> ArgumentType:
    if isinstance(note, str):
        if options := base.schema.get("anyOf"):  # Some clients refuse anything beside an `anyOf`.
            return replace(base, schema={"anyOf": [*options[:-1], {**options[-1], "description": note}]})
        return replace(base, schema={**base.schema, "description": note})
    if isinstance(note, OneOf):
        chosen = _choice_type({word: word for word in note.words}, note.also)
        return replace(chosen, schema={**base.schema, **chosen.schema})
    if not isinstance(note, Between):
        return base

    def convert(value: Any, name: str) -> Any:
        number = base.convert(value, name)
        return number if number is not None and note.least <= number <= note.most else None

    return ArgumentType(base.schema, f"{base.expected} from {note.least:,} to {note.most:,}", convert)


def _union_type(options: Sequence[ArgumentType]) -> ArgumentType:
    if len(options) == 1:
        return options[0]

    def convert(value: Any, name: str) -> Any:
        return next((fit for each in options if (fit := each.convert(value, name)) is not None), None)

    return ArgumentType(
        {"anyOf": [each.schema for each in options]}, " or ".join(each.expected for each in options), convert
    )


def _array_type(item: ArgumentType, collect: Callable[[Any], Any]) -> ArgumentType:
    def convert(value: Any, name: str) -> Any:
        value = decode_embedded_json(value)
        items = cast(list[Any], value) if isinstance(value, list) else [value]
        return collect(item.read(each, f"{name}[{at}]") for at, each in enumerate(items) if each not in (None, ""))

    return ArgumentType({"type": "array", "items": item.schema}, f"a list, each item {item.expected}", convert)


def to_object(value: Any) -> dict[str, Any] | None:
    """`value` as an object, also where it was sent as a string of JSON; None if it is something else."""
    value = decode_embedded_json(value)
    return cast(dict[str, Any], value) if isinstance(value, dict) else None


def _mapping_type(item: ArgumentType) -> ArgumentType:
    def convert(value: Any, name: str) -> Any:
        if (given := to_object(value)) is None:
            return None
        return {key: item.read(each, f"{name}.{key}") for key, each in given.items() if each is not None}

    return ArgumentType({"type": "object"}, "an object", convert)


def _struct_type(kind: type[msgspec.Struct]) -> ArgumentType:
    hints = get_type_hints(kind, include_extras=True)
    fields = [
        ToolArgument(each.name, resolve_type(hints[each.name]), each.required) for each in msgspec.structs.fields(kind)
    ]
    names = [each.name for each in fields]

    def convert(value: Any, name: str) -> Any:
        given = to_object(value)
        if given is None or not given.keys() <= set(names):
            return None
        return kind(**read_arguments(fields, given, f"{name}."))

    return ArgumentType(object_schema(fields), f"an object with only {', '.join(names)}", convert)
