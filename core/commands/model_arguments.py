"""The flags that give a command's job to the user's model, and whether they show."""

from ..companion import Companion
from .declaration import Argument, Command, option, switch

AGREE = option("agree", "HOST", local=True, needs_model=True, help="Agree, once, to a model on another machine")


def model_flags(help: str) -> tuple[Argument, Argument]:
    """`--model`, described by `help`, and `--agree`."""
    return switch("model", local=True, needs_model=True, help=help), AGREE


def is_in_sight(muse: Companion, declared: Command | Argument) -> bool:
    """Whether help and completion may mention it."""
    return not declared.needs_model or bool(muse.settings.model.url)
