"""Where each pane goes, at any size. Plain arithmetic: no widgets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from textual.geometry import Region, Size

DETAIL = "detail"
TODAY = "today"
COLUMNS = (("goals", "feed", "reminders"), ("people", "drafts"))
_PEOPLE_FIRST = ((*COLUMNS[0], "drafts"), ("people", DETAIL))

_TWO_COLUMNS = Size(72, 12)
_SIDE_BY_SIDE = 112
_THREE_COLUMNS = 176
_DETAIL_IN_COLUMN = Size(100, 26)
_DETAIL_BELOW = 32
_DETAIL_BESIDE_ZOOM = 150
_TODAY_UNDER_DETAIL = 40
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
    """What the layout depends on, besides the size."""

    lines: Mapping[str, int]
    """How many lines each pane has to show."""
    active: str
    mode: LayoutMode = LayoutMode.ALL
    welcome: bool = False
    row_height: int = 1
    has_record: bool = False
    """Whether the detail shows a record. Otherwise it shows Today itself."""
    people_first: bool = False
    """Whether Goals and the Feed are unused while People is not, so that Drafts can have their room."""


def compute_layout(size: Size, state: LayoutState) -> dict[str, Region]:
    """The place of each pane that shows, and of the detail if it does."""
    area = size.region
    if state.mode is LayoutMode.OPENED:
        if size.width >= _SIDE_BY_SIDE:
            pane, detail = area.split_vertical(size.width * 40 // 100)
        else:
            pane, detail = area.split_horizontal(_BORDER + state.row_height)
        return {state.active: pane, DETAIL: detail}
    if state.mode is LayoutMode.ZOOMED:
        if size.width < _DETAIL_BESIDE_ZOOM:
            return {state.active: area}
        pane, detail = area.split_vertical(size.width * 62 // 100)
        return {state.active: pane, DETAIL: detail}

    regions: dict[str, Region] = {}
    columns: Sequence[tuple[str, ...]] = COLUMNS
    if size.width >= (_SIDE_BY_SIDE if state.welcome else _THREE_COLUMNS):
        area, regions[DETAIL] = area.split_vertical(size.width * (66 if state.welcome else 72) // 100)
        if state.has_record and size.height >= _TODAY_UNDER_DETAIL:
            regions[DETAIL], regions[TODAY] = regions[DETAIL].split_horizontal(size.height * 3 // 5)
    elif state.welcome and size.height >= _WELCOME_HEIGHT + 8:
        area, regions[DETAIL] = area.split_horizontal(size.height - _WELCOME_HEIGHT)
    elif size.width >= _DETAIL_IN_COLUMN.width and size.height >= _DETAIL_IN_COLUMN.height:
        columns = _PEOPLE_FIRST if state.people_first else (COLUMNS[0], (*COLUMNS[1], DETAIL))
    elif size.height >= _DETAIL_BELOW:
        area, regions[DETAIL] = area.split_horizontal(size.height * 64 // 100)
    if area.width < _TWO_COLUMNS.width or area.height < _TWO_COLUMNS.height:
        return regions | _fold_inactive(area, state.active)
    left = area.width * (55 if area.width < _DETAIL_IN_COLUMN.width else 50) // 100
    for names, column in zip(columns, area.split_vertical(left), strict=True):
        # The detail takes whatever the panes above it leave, so that it never moves with the cursor.
        wanted = [max(_MIN_HEIGHT, state.lines.get(name, column.height) + _BORDER) for name in names]
        if names[-2:] == ("drafts", DETAIL):  # a long list of drafts matters less than the record in hand
            wanted[-2] = min(wanted[-2], max(_MIN_HEIGHT, column.height // 4))
        regions |= _stack(names, _share_height(wanted, column.height), column)
    return regions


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
        short = [index for index, share in enumerate(shares) if share < wanted[index]]
        shares[min(short or range(len(shares)), key=shares.__getitem__)] += 1
    return shares


def _stack(names: Sequence[str], heights: Sequence[int], region: Region) -> dict[str, Region]:
    regions: dict[str, Region] = {}
    for name, height in zip(names, heights, strict=True):
        regions[name], region = region.split_horizontal(height)
    return regions
