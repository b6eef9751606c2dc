"""Sentence vectors from a BERT model's plain weights, with NumPy and no torch. Needs the embeddings extra."""

import json
import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

Floats = NDArray[np.float32]

_MOST_TOKENS = 128  # what the model was trained on
_BATCH_TOKENS = 512
_VOCABULARY = "embeddings.word_embeddings.weight"


class Encoder:
    """The model in a folder that holds `config.json`, `tokenizer.json` and `model.safetensors`."""

    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / "config.json").read_bytes())
        self.width: int = config["hidden_size"]
        self._heads: int = config["num_attention_heads"]
        self._layers: int = config["num_hidden_layers"]
        self._epsilon: float = config["layer_norm_eps"]
        self._tokenizer: Any = cast(Any, Tokenizer).from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        file: Any = safe_open(folder / "model.safetensors", "np")
        names: list[str] = file.keys()
        self._weights: dict[str, Floats] = {name: file.get_tensor(name) for name in names if name != _VOCABULARY}
        for name, weight in self._weights.items():
            if name.startswith("encoder."):
                # Turned once, here: BLAS is then much quicker over the few rows of one question.
                self._weights[name] = np.ascontiguousarray(weight.T)
        # Four fifths of the file, of which a text needs a few rows: it stays on the disk.
        self._vocabulary = file.get_slice(_VOCABULARY)

    def encode(self, texts: Sequence[str]) -> Floats:
        """One vector of length 1 for each text: the mean of its tokens' states."""
        tokens: list[list[int]] = [self._tokenizer.encode(text[: _MOST_TOKENS * 16]).ids for text in texts]
        batches: list[list[list[int]]] = []
        for ids in tokens:
            if not batches or sum(map(len, batches[-1])) + len(ids) > _BATCH_TOKENS:
                batches.append([])
            batches[-1].append(ids)
        means = [states.mean(axis=0) for batch in batches for states in self._states(batch)]
        vectors = np.array(means, np.float32).reshape(len(texts), self.width)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _states(self, batch: list[list[int]]) -> list[Floats]:
        """Each text's states. They go through end to end, since reading the weights is most of a short text's cost."""
        spans = [slice(*ends) for ends in pairwise(accumulate(map(len, batch), initial=0))]
        states = (
            np.array([self._vocabulary[token : token + 1][0] for ids in batch for token in ids], np.float32)
            + self._weights["embeddings.position_embeddings.weight"][[at for ids in batch for at in range(len(ids))]]
            + self._weights["embeddings.token_type_embeddings.weight"][0]
        )
        states = self._norm(states, "embeddings")
        for number in range(self._layers):
            layer = f"encoder.layer.{number}"
            attended = self._dense(self._attend(states, spans, layer), f"{layer}.attention.output.dense")
            states = self._norm(states + attended, f"{layer}.attention.output")
            inner = _gelu(self._dense(states, f"{layer}.intermediate.dense"))
            states = self._norm(states + self._dense(inner, f"{layer}.output.dense"), f"{layer}.output")
        return [states[span] for span in spans]

    def _attend(self, states: Floats, spans: list[slice], layer: str) -> Floats:
        size = self.width // self._heads
        query, key, value = (
            self._dense(states, f"{layer}.attention.self.{part}").reshape(-1, self._heads, size).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        attended = np.empty_like(states)
        for span in spans:
            scores = query[:, span] @ key[:, span].swapaxes(1, 2) / math.sqrt(size)
            shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
            shares /= shares.sum(axis=-1, keepdims=True)
            attended[span] = (shares @ value[:, span]).swapaxes(0, 1).reshape(-1, self.width)
        return attended

    def _dense(self, states: Floats, name: str) -> Floats:
        return states @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]

    def _norm(self, states: Floats, name: str) -> Floats:
        centred = states - states.mean(axis=-1, keepdims=True)
        scaled = centred / np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + self._epsilon)
        return scaled * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def _gelu(x: Floats) -> Floats:
    # NumPy has no erf; this usual approximation is within 0.001 of it.
    return (0.5 * x * (1 + np.tanh(0.7978845608 * (x + 0.044715 * x * x * x)))).astype(np.float32, copy=False)
