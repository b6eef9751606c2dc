"""Reading recordings in any common format, and encoding them as Opus."""

import io
import os
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import limits
from ..errors import MuseError, format_install_command

if TYPE_CHECKING:
    import numpy as np
    from av import AudioFrame
    from av.container import InputContainer
    from numpy.typing import NDArray

SUFFIXES = frozenset(
    {".3gp", ".3gpp", ".aac", ".aif", ".aiff", ".amr", ".caf", ".flac", ".m4a", ".mp3", ".oga", ".ogg", ".opus"}
    | {".wav", ".weba", ".webm", ".wma"}
)
"""Those of files that count as recordings."""

_WHISPER_RATE, _OPUS_RATE, _OPUS_BITS_PER_SECOND = 16_000, 48_000, 32_000
# FFmpeg also reads playlists, which would have it open other files and addresses.
_CONTAINERS = "aac,aiff,amr,asf,caf,flac,matroska,mov,mp3,ogg,wav"
# These may have no length in their header, and FFmpeg's estimate from the first frames can be far out.
_ESTIMATED = ("aac", "amr", "mp3")


class RecordingError(MuseError):
    """The recording itself is refused, so another try is of no use."""


class Recording(NamedTuple):
    """The bytes of an audio file that is within the limits."""

    data: bytes
    container: str
    """FFmpeg's name for its format, such as `ogg`, or `mov` for M4A."""


def check_length(seconds: float) -> None:
    """Refuse a recording that is over the limit."""
    if seconds >= limits.RECORDING_MINUTES * 60 + 1:
        raise RecordingError(
            f"The recording is longer than {limits.RECORDING_MINUTES} minutes, which is the limit. Split it."
        )


def read_recording(source: Path | bytes) -> Recording:
    """A file or its bytes, checked for size, format and length without being decoded."""
    data = source if isinstance(source, bytes) else _read_file(source)
    with _open(data) as container:
        name, stream = container.format.name.partition(",")[0], container.streams.audio[0]
        if container.duration and name not in _ESTIMATED:
            check_length(container.duration / 1_000_000)
        else:
            seconds = 0.0
            for packet in container.demux(stream):
                check_length(seconds := seconds + float((packet.duration or 0) * (stream.time_base or 0)))
        return Recording(data, name)


def decode_samples(recording: Recording, lead_seconds: float = 0) -> "NDArray[np.float32]":
    """The sound as Whisper takes it: one channel at 16 kHz, after `lead_seconds` of silence."""
    import numpy as np

    chunks = [frame.to_ndarray()[0] for frame in _decode(recording, _WHISPER_RATE)]
    return np.concatenate([np.zeros(int(lead_seconds * _WHISPER_RATE), np.float32), *chunks], dtype=np.float32)


def encode_opus(recording: Recording) -> bytes:
    """The sound as Opus in Ogg, the form of a voice note. Half an hour takes about 7 MB."""
    import av

    encoded = io.BytesIO()
    container: Any = av.open(encoded, "w", format="ogg")
    with container:
        stream = container.add_stream("libopus", _OPUS_RATE, layout="mono")
        stream.bit_rate = _OPUS_BITS_PER_SECOND
        for frame in _decode(recording, _OPUS_RATE):
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return encoded.getvalue()


def _read_file(path: Path) -> bytes:
    if not os.path.isfile(path):
        raise MuseError(f"There is no file {path}. Check the path.")
    try:
        if path.stat().st_size > limits.RECORDING_BYTES:
            raise RecordingError(
                f"The recording is over {limits.RECORDING_BYTES // 1_000_000} MB. The limit is that size, "
                f"and {limits.RECORDING_MINUTES} minutes. Split or compress it."
            )
        return path.read_bytes()
    except OSError as error:
        raise MuseError(f"{path} cannot be read: {error.strerror}. Check its permissions.") from None


def _decode(recording: Recording, rate: int) -> "Iterator[AudioFrame]":
    """Frames of one channel. The length is checked again, since a header can understate it."""
    import av
    from av.error import InvalidDataError

    resampler, seconds, damaged = av.AudioResampler("flt", "mono", rate), 0.0, False
    with _open(recording.data) as container:
        for packet in container.demux(container.streams.audio[0]):
            try:
                frames = packet.decode()
            except InvalidDataError:  # a recorder that was cut off leaves a broken last packet
                damaged = True
                continue
            for frame in frames:
                check_length(seconds := seconds + frame.samples / frame.sample_rate)
                frame.pts = None
                yield from resampler.resample(frame)
        if damaged and not seconds:
            raise _unreadable_error()
        yield from resampler.resample(None)


@contextmanager
def _open(data: bytes) -> Generator["InputContainer"]:
    try:
        import av
        from av.error import FFmpegError
    except ImportError:
        raise MuseError(f"Recordings need the voice extra: {format_install_command('voice')}") from None
    if b"#!SILK" in data[:10]:
        raise RecordingError("That is WeChat's own SILK format, which Muse cannot read. Convert it to MP3 or M4A.")
    options = {"format_whitelist": _CONTAINERS}
    try:
        with av.open(io.BytesIO(data), "r", container_options=options, metadata_errors="ignore") as container:
            if not container.streams.audio:
                raise _unreadable_error()
            yield container
    except (FFmpegError, ValueError):
        raise _unreadable_error() from None


def _unreadable_error() -> RecordingError:
    return RecordingError("That is not a recording, or it is damaged. Muse reads M4A, MP3, Ogg, WAV, AMR and the like.")
