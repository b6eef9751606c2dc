"""Arguments that several of the mind's tools share."""

from typing import Annotated, Any

import msgspec

from ...errors import UsageError
from ...mind.memory.texture import Grip, Phase, Salience, Territory, Vividness
from ..schema import Between, resolve_type

Limit = Annotated[int, Between(1, 10_000)]
Fraction = Annotated[float, Between(0, 1), "0 to 1"]
When = Annotated[str, "ISO 8601 or a phrase"]
EntityName = Annotated[str, "Name or id; `me` is the user"]
Strings = tuple[str, ...]

METADATA_FIELDS = ("created", "updated", "revision", "mind", "parts")
"""Fields that a model has no use for in a listing of memories. Only the structured content has them."""


class _MemoryFields(msgspec.Struct, kw_only=True):
    territory: Territory | None = None
    salience: Salience | None = None
    vividness: Vividness | None = None
    grip: Grip | None = None
    phase: Phase | None = None
    charge: Strings | None = None
    somatic: str | None = None
    tags: Strings | None = None
    context: str | None = None
    content: str | None = None
    at: str | None = None
    entity_name: str | None = None


def merge_memory_fields(flat: dict[str, Any], nested: dict[str, Any] | None, name: str) -> dict[str, Any]:
    """The fields of a memory that a call gives, whether beside its other arguments or inside the object `name`."""
    inner = msgspec.structs.asdict(resolve_type(_MemoryFields).read(nested, name)) if nested else {}
    for key, value in flat.items():
        if None not in (value, inner.get(key)) and value != inner[key] and key in ("content", "context", "somatic"):
            raise UsageError(f"`{key}` and `{name}.{key}` differ, and one would be dropped. Send one of them.")
    given = (*inner.items(), *flat.items())
    return {"about" if key == "entity_name" else key: value for key, value in given if value is not None}


def id_or_name(id: str, name: str, id_argument: str = "id") -> str:
    """Whichever of the two a call gives, the id first."""
    if not (reference := id.strip() or name.strip()):
        raise UsageError(f"Say which one, with `{id_argument}` or `name`.")
    return reference
