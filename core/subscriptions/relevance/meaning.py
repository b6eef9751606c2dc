"""How near feed items are to the cues in meaning, by the embedding model. Needs the embeddings extra."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ...search.encoder import Encoder


class MeaningIndex:
    """The vectors of some subjects."""

    def __init__(self, encoder: "Encoder", subjects: Sequence[str]) -> None:
        self._encoder = encoder
        self._vectors = encoder.encode(subjects)

    def compare(self, text: str) -> list[float]:
        """The cosine between `text` and each subject, in their order."""
        return (self._vectors @ self._encoder.encode([text])[0]).tolist()
