"""Text to speech, by the endpoint or the program in the settings, with a voice for each mind."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from .. import limits
from ..endpoints.client import Endpoint, open_client
from ..errors import MuseError
from ..platform import find_program
from ..settings import Settings
from ..store.records import DEFAULT_MIND
from ..text.strings import strip_controls
from .audio import RecordingError, encode_opus, read_recording

_SECONDS = 60
# OpenAI's names, which most compatible servers take too.
_ENDPOINT_VOICES = ("nova", "onyx", "shimmer", "echo", "fable", "alloy")


def can_speak(settings: Settings) -> bool:
    """Whether speech is set up."""
    return bool(settings.voice.speech_url or settings.voice.speech_command)


def speak(settings: Settings, text: str, mind: str = DEFAULT_MIND) -> bytes:
    """`text` as a voice note in the voice of `mind`. A long text is read up to the limit."""
    text = _punctuate(strip_controls(text))[: limits.SPEECH_CHARS]
    sound = (_run_command if settings.voice.speech_command else _ask_endpoint)(settings, text, mind)
    try:
        return encode_opus(read_recording(sound))
    except RecordingError:
        setting = "speech_command" if settings.voice.speech_command else "speech_url"
        raise MuseError(f"voice.{setting} gave no sound. Check it.") from None


def _punctuate(text: str) -> str:
    """A page's lines as sentences, so that a voice pauses between them and reads out no symbol."""
    lines = [re.sub(r"\s*[·•]\s*", ", ", line).strip(" ,") for line in text.splitlines()]
    return re.sub(r"(?<=\w)\n", ".\n", "\n".join(filter(None, lines)))


def _ask_endpoint(settings: Settings, text: str, mind: str) -> bytes:
    minds = list(dict.fromkeys((DEFAULT_MIND, *settings.mind.tenants, mind)))
    voice = settings.voice.voices.get(mind) or _ENDPOINT_VOICES[minds.index(mind) % len(_ENDPOINT_VOICES)]
    endpoint = Endpoint(settings.voice.speech_url, "voice.speech_url", "MUSE_SPEECH_KEY", "voice")
    with open_client(endpoint, _SECONDS) as client:
        model = settings.voice.speech_model
        return client.audio.speech.create(input=text, model=model, voice=voice, response_format="wav").content


def _run_command(settings: Settings, text: str, mind: str) -> bytes:
    """The text goes to standard input, never among the arguments. The sound is `{output}`, or else standard output."""
    command, voices = settings.voice.speech_command, settings.voice.voices
    voice = voices.get(mind) or voices.get(DEFAULT_MIND, "")
    if not voice and any("{voice}" in argument for argument in command):
        raise MuseError(f"voice.speech_command has {{voice}}, but voice.voices names none for {mind}. Add one.")
    with tempfile.TemporaryDirectory(prefix="muse-speech-") as folder:
        output = Path(folder, "speech.wav")
        arguments = [
            os.path.expanduser(each.replace("{voice}", voice).replace("{output}", str(output))) for each in command
        ]
        arguments[0] = find_program(arguments[0]) or arguments[0]
        try:
            done = subprocess.run(arguments, input=text.encode(errors="replace"), capture_output=True, timeout=_SECONDS)
        except subprocess.TimeoutExpired:
            raise MuseError(f"voice.speech_command did not finish in {_SECONDS} s. Check it.") from None
        except (OSError, ValueError):
            raise MuseError("voice.speech_command cannot be started. Give its program's full path.") from None
        if done.returncode:
            raise MuseError(f"voice.speech_command failed with status {done.returncode}. Try it in a shell.")
        return output.read_bytes() if output.exists() else done.stdout
