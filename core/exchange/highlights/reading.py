"""Reading chat files for their highlights, as an import would read them, with nothing changed."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from ...errors import MuseError
from ...services import Services
from ..chats.proposals import STEP_NAME, ChatProposer
from ..format import ImportBatch, ImportOptions
from ..importing import Progress, import_all
from ..source import ImportSource
from .lines import Conversation, Highlight, list_highlights


def read_highlights(
    muse: Services, inputs: Sequence[Path | ImportSource], options: ImportOptions, progress: Progress | None = None
) -> list[Highlight]:
    """Every text message of the chats in `inputs`, a chat at a time."""
    batch = ImportBatch()
    results = import_all(muse, inputs, replace(options, dry_run=True, every_line=True), progress, batch)
    if not (conversations := list_conversations(batch)):
        why = next((skipped.why for skipped in results[0].skipped), "it is not a chat")
        raise MuseError(f"{results[0].source} gives no lines: {why}. Name an exported chat.")
    return [line for conversation in conversations for line in list_highlights(conversation, muse.clock)]


def list_conversations(batch: ImportBatch) -> list[Conversation]:
    """The chats that a finished import read."""
    proposer = cast("ChatProposer | None", batch.final_steps.get(STEP_NAME))
    return proposer.conversations if proposer else []
