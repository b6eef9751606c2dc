"""The user's own names in chats, stored for later imports."""

from typing import ClassVar

from ..store import Kind, MergeRules, Record


class OwnName(Record, frozen=True, kw_only=True):
    """A name under which the user writes in chats, as given with `--me`."""

    stored_as: ClassVar[Kind] = Kind(
        noun="own name", area="people", table="own_names", prefix="me", merge=MergeRules(same=("name",))
    )

    id: str = ""
    name: str

    @property
    def label(self) -> str:
        return self.name
