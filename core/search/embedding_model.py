"""Getting the embedding model. This is the only part of search and recall that can reach the network."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import MuseError, Remedy, format_install_command

if TYPE_CHECKING:
    from .encoder import Encoder

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_PACKAGES = ("huggingface_hub", "numpy", "safetensors", "tokenizers")


def is_installed() -> bool:
    """Whether the embeddings extra is there."""
    from importlib.util import find_spec

    return all(map(find_spec, _PACKAGES))


def is_downloaded() -> bool:
    """Whether the model is on this machine. Asks no server."""
    return is_installed() and _local_folder() is not None


def load_encoder() -> "Encoder":
    """The model, downloaded first if need be. It lives in Hugging Face's own cache, which a purge leaves alone."""
    if not is_installed():
        raise MuseError(
            "Embeddings are on, but their extra is missing.",
            _or_turn_off(f"Run `{format_install_command('embeddings')}`"),
        )
    from huggingface_hub import hf_hub_download  # pyright: ignore[reportUnknownVariableType]

    from .encoder import Encoder

    try:
        folder = _local_folder() or [Path(hf_hub_download(MODEL, name)).parent for name in _FILES][-1]
    except Exception as error:  # the client raises errors of several libraries
        raise MuseError(
            f"Cannot download the model {MODEL} (480 MB): {str(error).partition('.')[0][:200]}.",
            _or_turn_off("Check the connection and try again"),
        ) from None
    try:
        return Encoder(folder)
    except Exception as error:
        raise MuseError(
            f"Cannot load the model in {folder}: {error}.",
            _or_turn_off(f"Delete {folder.parents[1]} to download it again"),
        ) from None


def _or_turn_off(advice: str) -> Remedy:
    return Remedy("muse config mind.embeddings false", lead=f"{advice}, or turn embeddings off with")


def _local_folder() -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    paths = [try_to_load_from_cache(MODEL, name) for name in _FILES]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None
