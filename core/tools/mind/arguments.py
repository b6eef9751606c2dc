"""Arguments that several of the mind's tools share."""

from typing import Annotated, Any

import msgspec

from ...mind.texture import Grip, Salience, Territory, Vividness
from ..shapes import Between, shape_of

Limit = Annotated[int, Between(1, 10_000)]
Share = Annotated[float, Between(0, 1), "0 to 1"]
When = Annotated[str, "ISO 8601, or a phrase such as yesterday"]
EntityName = Annotated[str, "A name or an id. `me` is the user."]
Words = tuple[str, ...]


class _Texture(msgspec.Struct, kw_only=True):
    territory: Territory | None = None
    salience: Salience | None = None
    vividness: Vividness | None = None
    grip: Grip | None = None
    charge: Words | None = None
    somatic: str | None = None
    tags: Words | None = None
    context: str | None = None
    content: str | None = None


def with_nested(flat: dict[str, Any], nested: dict[str, Any] | None, name: str) -> dict[str, Any]:
    """The fields of a memory that a call gives, whether beside its other arguments or inside the object `name`."""
    inner = msgspec.structs.asdict(shape_of(_Texture).read(nested, name)) if nested else {}
    return {key: value for key, value in (*inner.items(), *flat.items()) if value is not None}
