"""Where each pane goes, at any size. Plain arithmetic: no widgets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from textual.geometry import Region, Size

DETAIL = "detail"
COLUMNS = (("goals", "feed", "reminders"), ("people", "drafts"))

_TWO_COLUMNS = Size(72, 12)
_THREE_COLUMNS = 112
_DETAIL_BELOW = 32
_DETAIL_BESIDE_ZOOM = 150
_BORDER = 2
_MIN_HEIGHT = 4
_WELCOME_HEIGHT = 10


class LayoutMode(Enum):
    """What the user asked to see."""

    ALL = auto()
    ZOOMED = auto()
    OPENED = auto()


@dataclass(frozen=True)
class LayoutState:
    """What the floor plan depends on, besides the size."""

    lines: Mapping[str, int]
    """How many lines each pane has to show."""
    active: str
    look: LayoutMode = LayoutMode.ALL
    welcome: bool = False
    row_height: int = 1


def compute_layout(size: Size, wishes: LayoutState) -> dict[str, Region]:
    """The place of each pane that shows, and of the detail if it does."""
    whole = size.region
    if wishes.look is LayoutMode.OPENED:
        if size.width >= _THREE_COLUMNS:
            pane, detail = whole.split_vertical(size.width * 35 // 100)
        else:
            pane, detail = whole.split_horizontal(_BORDER + wishes.row_height)
        return {wishes.active: pane, DETAIL: detail}
    if wishes.look is LayoutMode.ZOOMED:
        if size.width < _DETAIL_BESIDE_ZOOM:
            return {wishes.active: whole}
        pane, detail = whole.split_vertical(size.width * 62 // 100)
        return {wishes.active: pane, DETAIL: detail}

    plan: dict[str, Region] = {}
    if size.width >= _THREE_COLUMNS:
        whole, plan[DETAIL] = whole.split_vertical(size.width * 66 // 100)
    elif wishes.welcome and size.height >= _WELCOME_HEIGHT + 8:
        whole, plan[DETAIL] = whole.split_horizontal(size.height - _WELCOME_HEIGHT)
    elif size.height >= _DETAIL_BELOW:
        whole, plan[DETAIL] = whole.split_horizontal(size.height * 64 // 100)
    if whole.width < _TWO_COLUMNS.width or whole.height < _TWO_COLUMNS.height:
        return plan | _fold_inactive(whole, wishes.active)
    for names, column in zip(COLUMNS, whole.split_vertical(whole.width * 55 // 100), strict=True):
        wanted = [max(_MIN_HEIGHT, wishes.lines[name] + _BORDER) for name in names]
        plan |= _stack(names, _share_height(wanted, column.height), column)
    return plan


def _fold_inactive(region: Region, active: str) -> dict[str, Region]:
    """The active pane, with the others folded to their titles."""
    names = [name for column in COLUMNS for name in column]
    height = region.height - len(names) + 1
    if height < _MIN_HEIGHT:
        return {active: region}
    return _stack(names, [height if name == active else 1 for name in names], region)


def _share_height(wanted: Sequence[int], total: int) -> list[int]:
    """Equal shares, except that what one does not need goes to those that do."""
    shares = [0] * len(wanted)
    for _ in range(total):
        hungry = [index for index, share in enumerate(shares) if share < wanted[index]]
        shares[min(hungry or range(len(shares)), key=shares.__getitem__)] += 1
    return shares


def _stack(names: Sequence[str], heights: Sequence[int], region: Region) -> dict[str, Region]:
    plan: dict[str, Region] = {}
    for name, height in zip(names, heights, strict=True):
        plan[name], region = region.split_horizontal(height)
    return plan
