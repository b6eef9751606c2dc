"""Kind specs for a mind's identity: cores, vows, anchors, desires, feelings and state."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ... import limits
from ...mind.identity.records import (
    DESIRE_INTENSITIES,
    DIRECTIONS,
    Anchor,
    Core,
    Desire,
    Feeling,
    State,
    Vow,
)
from ...services import Services
from ...store.table import R
from ...views.mind.identity import (
    anchor_page,
    core_page,
    desire_page,
    feeling_page,
    state_page,
    vow_page,
)
from ...views.page import Page
from ..mind_removal import forget_mind_record, select_mind_dependents
from ..spec import KindSpec

Changes = dict[str, list[str]]


def _edit_core(muse: Services, core: Core, changes: Changes) -> Core:
    given = {name: values[-1] for name, values in changes.items()}
    category = limits.check_title(given.get("category", core.category), "category")
    reason = given.get("reason", "corrected by the user")
    return muse.mind().identity.evolve(core.id, given.get("content"), reason, name=given.get("name"), category=category)


def _simple_spec(kind: type[R], page: Callable[[Services, R], Page], **parsers: Callable[[str], object]) -> KindSpec[R]:
    """The spec of a kind whose fields are edited independently. `parsers` checks the value of each."""

    def edit(muse: Services, record: R, changes: Changes) -> R:
        values = {name: parsers[name](given[-1]) for name, given in changes.items()}
        return muse.store.table(kind, muse.mind_name).update(record, **values)

    return KindSpec(
        kind, page, editable=tuple(parsers), edit=edit, forget=forget_mind_record, dependents=select_mind_dependents
    )


def _edit_state(muse: Services, _: State, changes: Changes) -> State:
    energy: float | str | None = changes.get("energy", [None])[-1]
    with suppress(ValueError, TypeError):
        energy = float(energy or "")
    return muse.mind().feelings.set_state(changes.get("mood", [None])[-1], energy, changes.get("charges"))


_parse_optional = partial(limits.check_title, what="value", required=False)
CORES = KindSpec(
    Core,
    core_page,
    editable=("name", "content", "category", "reason"),
    edit=_edit_core,
    forget=forget_mind_record,
    dependents=select_mind_dependents,
)
VOWS = _simple_spec(
    Vow,
    vow_page,
    content=partial(limits.check_text, what="vow"),
    to_whom=_parse_optional,
)
ANCHORS = _simple_spec(
    Anchor,
    anchor_page,
    content=partial(limits.check_title, what="anchor"),
)
DESIRES = _simple_spec(
    Desire,
    desire_page,
    want=partial(limits.check_text, what="desire"),
    category=_parse_optional,
    intensity=partial(limits.check_choice, what="desire's intensity", allowed=DESIRE_INTENSITIES),
)
FEELINGS = _simple_spec(
    Feeling,
    feeling_page,
    feeling=partial(limits.check_title, what="feeling"),
    direction=partial(limits.check_choice, what="direction", allowed=DIRECTIONS),
    context=_parse_optional,
)
STATES = KindSpec(
    State,
    state_page,
    editable=("mood", "energy", "charges"),
    edit=_edit_state,
)
