"""`KindSpec`, which says how one kind of record is shown, edited and forgotten, and the lookup of a kind's spec."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Generic, cast

from msgspec import Struct

from ..discovery import find_declared, list_modules
from ..services import Services
from ..store import Record, Selection
from ..store.table import Amendment, R
from ..views.page import Page


class KindSpec(Struct, Generic[R], frozen=True):
    """How `show`, `edit`, `forget` and the detail pane treat one kind of record."""

    kind: type[R]
    page: Callable[[Services, R], Page]
    with_derived: Callable[[Services, R], R] | None = None
    """Fills in the derived fields."""
    editable: Sequence[str] = ()
    """The flags of `edit`."""
    edit: Callable[[Services, R, dict[str, list[str]]], R] | None = None
    """Is given each flag's values, in the order typed."""
    forget: Callable[[Services, R], object] | None = None
    """For a kind whose removal takes more than its own record."""
    dependents: Callable[[Services, R], Sequence[Selection]] | None = None
    """What a purge removes besides the record."""
    amendments: Callable[[Services, R], Sequence[Amendment]] | None = None
    """What a purge rewrites."""


@cache
def spec_for(kind: type[Record]) -> KindSpec[Any] | None:
    """The spec of `kind`, if it has one. Only the specs of its own storage area are imported."""
    prefix = f"kinds.specs.{kind.stored_as.area}"
    modules = [module for module in list_modules("kinds.specs") if module.startswith(prefix)]
    specs = (spec for module in modules for spec in find_declared(module, cast("type[KindSpec[Any]]", KindSpec)))
    return next((spec for spec in specs if spec.kind is kind), None)
