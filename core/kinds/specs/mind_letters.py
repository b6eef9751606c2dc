"""Kind specs for letters."""

from ... import limits
from ...mind.work.letters import LETTER_CHARS
from ...mind.work.records import Letter
from ...services import Services
from ...views.mind.letters import letter_page
from ..spec import KindSpec


def _edit(muse: Services, letter: Letter, changes: dict[str, list[str]]) -> Letter:
    content = limits.check_text(changes["content"][-1], "letter", most=LETTER_CHARS)
    return muse.store.table(Letter, muse.mind_name).update(letter, content=content)


LETTERS = KindSpec(Letter, letter_page, editable=("content",), edit=_edit)
