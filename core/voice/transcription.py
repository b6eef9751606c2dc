"""Speech to text, with faster-whisper on this machine or at the endpoint in the settings."""

import os
import re
from pathlib import Path
from typing import Any, cast

import msgspec

from ..endpoints.client import Endpoint, EndpointError, open_client
from ..errors import MuseError, Remedy, format_install_command
from ..settings import VoiceSection
from ..text.han import HAN
from ..text.strings import fold, one_line
from .audio import Recording, decode_samples, encode_opus

_LOCAL_MODEL, _ENDPOINT_MODEL = "small", "whisper-1"
_ENDPOINT_SECONDS = 600
# Whisper can mishear a word that starts with the recording.
_LEAD_SECONDS = 0.25
_UPLOAD_BYTES = 24_000_000
_UPLOAD_SUFFIXES = {"flac": "flac", "mp3": "mp3", "ogg": "ogg", "wav": "wav"}
"""The containers that are sent as they are. Any other may hold a video, or a codec that the endpoint lacks."""
# Silence scores about 0.9, and speech under 0.2.
_NO_SPEECH = 0.8
# What Whisper writes for silence and noise: it was trained on subtitles.
_INVENTED = re.compile(
    r"(?:thanks?(?: you)?(?: for watching)?|you|bye|[谢謝]{2}(?:大家|[观觀]看|收看)?|[请請]不吝.{0,40}"
    r"|(?:中文)?字幕(?:由|by|志愿者|製作|制作).{0,30}|subtitles by .{0,40}|\[[^]]*\]|\([^)]*\)|\W)*"
)


class _Segment(msgspec.Struct):
    text: str
    no_speech_prob: float | None = None


class _Transcription(msgspec.Struct):
    text: str
    segments: list[_Segment] | None = None


def transcribe(settings: VoiceSection, recording: Recording) -> str:
    """What was said, as one line; empty for silence. It takes seconds or minutes, so hold no lock."""
    segments = (_ask_endpoint if settings.transcribe_url else _run_whisper)(settings, recording)
    spoken = " ".join(each.text for each in segments if (each.no_speech_prob or 0) < _NO_SPEECH)
    words = re.sub(f"(?<=[{HAN}，。！？]) (?=[{HAN}])", "", " ".join(spoken.split()))
    return "" if len(words) < 200 and not _INVENTED.sub("", fold(words)) else words


def _ask_endpoint(settings: VoiceSection, recording: Recording) -> list[_Segment]:
    endpoint = Endpoint(settings.transcribe_url, "voice.transcribe_url", "MUSE_VOICE_KEY", "voice")
    suffix = _UPLOAD_SUFFIXES.get(recording.container) if len(recording.data) <= _UPLOAD_BYTES else None
    upload = (f"recording.{suffix}", recording.data) if suffix else ("recording.ogg", encode_opus(recording))
    model = settings.model or _ENDPOINT_MODEL
    # Only Whisper models give segments, which say how likely each is to be silence.
    options: dict[str, Any] = {"response_format": "verbose_json" if "whisper" in model.lower() else "json"}
    options |= {"language": language} if (language := _get_language(settings)) else {}
    with open_client(endpoint, _ENDPOINT_SECONDS) as client:
        transcriptions: Any = client.audio.transcriptions.with_raw_response
        body: bytes = transcriptions.create(file=upload, model=model, **options).content
    try:
        answer = msgspec.json.decode(body, type=_Transcription)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise EndpointError(f"{endpoint.host} answered with no transcript. Check {endpoint.setting}.") from None
    return answer.segments or [_Segment(answer.text)]


def _run_whisper(settings: VoiceSection, recording: Recording) -> list[_Segment]:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read when onnxruntime loads
    try:
        from faster_whisper import WhisperModel
    except ImportError:
        raise MuseError(f"Transcribing needs the voice extra: {format_install_command('voice')}") from None
    folder, samples = _find_model(settings.model or _LOCAL_MODEL), decode_samples(recording, _LEAD_SECONDS)
    try:
        model: Any = WhisperModel(str(folder), device="cpu", compute_type="int8")
    except (RuntimeError, ValueError, OSError) as error:
        raise MuseError(f"Cannot load the model in {folder}: {one_line(str(error), 160)}. Get it again.") from None
    try:
        # The filter cuts out what is not speech. Fed its own earlier text, Whisper can repeat a phrase for minutes.
        segments, _ = model.transcribe(
            samples, language=_get_language(settings) or None, vad_filter=True, condition_on_previous_text=False
        )
        return [_Segment(segment.text, segment.no_speech_prob) for segment in segments]
    except (RuntimeError, ValueError) as error:
        raise MuseError(f"Whisper failed: {one_line(str(error), 160)}. Check voice.language and voice.model.") from None


def _find_model(model: str) -> Path:
    """The folder that `model` is, or that of the model of this name. Only a missing one is asked of the network."""
    from faster_whisper.utils import available_models, download_model

    folder = Path(os.path.expanduser(model))
    if model not in available_models() and (os.path.isdir(folder) or not re.fullmatch(r"\w[\w.-]*/[\w.-]+", model)):
        # Without its own tokenizer, the library would download one.
        if _is_whole(folder):
            return folder
        raise MuseError(
            f"voice.model is “{one_line(model, 120)}”. Give tiny, base, small, medium or turbo, "
            "or the folder of a faster-whisper model, with its model.bin and tokenizer.json."
        )
    try:
        folder = Path(cast(str, download_model(model, local_files_only=True)))
        if _is_whole(folder):  # a download that was cut short leaves a part
            return folder
    except OSError:
        pass
    try:
        folder = Path(cast(str, download_model(model)))
    except Exception as error:  # the hub's client raises errors of several libraries
        raise MuseError(
            f"Cannot download the Whisper model {model} ({type(error).__name__}).",
            Remedy("muse config voice.model FOLDER", lead="Check the connection, or name a copy with"),
        ) from None
    if not (folder / "model.bin").is_file():
        raise MuseError(f"{model} is not in faster-whisper's format. Set voice.model to tiny, base, small or the like.")
    return folder


def _is_whole(folder: Path) -> bool:
    return all(os.path.isfile(folder / name) for name in ("model.bin", "tokenizer.json"))


def _get_language(settings: VoiceSection) -> str:
    """Whisper's code for the language: `zh` of `zh-TW`."""
    return re.split("[-_]", settings.language.strip().lower())[0]
