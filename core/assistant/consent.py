"""The user's agreement, asked once, to send their words to a model on another machine."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from ..companion import Companion
from ..errors import MuseError, QuestionError

_NO, _YES = "No, send nothing", "Yes, whenever I ask the model"
_WHAT_IT_SEES = """\
· a draft: their name, notes and dates, and 3 messages that you sent
· highlights: the text of that chat
· capture: the words that you gave
· ask: the records and memories found"""


class HostConsentError(QuestionError):
    """The model is on another machine, and the user has not agreed to that host."""

    free_text = False

    def __init__(self, host: str, *, encrypted: bool) -> None:
        lead = f"The model is at {host}, not on this machine. It will see what you ask, and for"
        lines = [lead, _WHAT_IT_SEES, *["It travels unencrypted (http)."] * (not encrypted)]
        super().__init__("\n".join([*lines, "\nSend that there?"]), "agree", (_NO, _YES))
        self.problem = "\n".join([*lines, f"Nothing was sent. To agree, add --agree {host}"])


def is_on_this_machine(host: str) -> bool:
    """Whether `host` is `localhost` or a loopback address. No name is looked up, since its address can change."""
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def require_consent(muse: Companion, reply: str = "") -> None:
    """Return once the model's host may be used. `reply` is the host's name, or a choice of the `HostConsentError`."""
    url = urlsplit(muse.settings.model.url)
    host = url.hostname or ""
    if is_on_this_machine(host) or muse.settings.model.agreed.lower() == host:
        return
    if reply == _NO or reply.lower() in ("n", "no"):
        raise MuseError(f"Nothing was sent to {host}.")
    if reply != _YES and reply.lower() not in ("y", "yes", host):
        raise HostConsentError(host, encrypted=url.scheme == "https")
    muse.configure("model.agreed", host)
