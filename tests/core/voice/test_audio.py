"""Recordings as phones save them are read, and the rest is refused with its cause."""

import numpy as np
import pytest

from muse.core import limits
from muse.core.errors import MuseError
from muse.core.voice.audio import RecordingError, decode_samples, encode_opus, read_recording
from tests.speech import make_long_recording, make_recording


def find_pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * 16_000 / len(samples)


@pytest.mark.parametrize("container", ["ogg", "mp3", "ipod", "adts", "wav", "flac"])
def test_each_format_keeps_its_length_and_pitch_through_opus(container):
    opus = encode_opus(read_recording(make_recording(1, container, rate=48_000, layout="stereo")))
    assert opus.startswith(b"OggS") and b"OpusHead" in opus[:100]
    samples = decode_samples(read_recording(opus))
    assert len(samples) == pytest.approx(16_000, rel=0.06)
    assert find_pitch(samples) == pytest.approx(440, abs=3)


def test_a_recording_that_was_cut_off_gives_what_it_has():
    whole = make_recording(2, "adts")
    assert 8_000 < len(decode_samples(read_recording(whole[: len(whole) // 2]))) < 24_000


def test_thirty_minutes_pass_and_more_is_refused():
    read_recording(make_recording(30 * 60, "wav", rate=100))
    with pytest.raises(RecordingError, match="30 minutes"):
        read_recording(make_long_recording())


def test_the_length_is_counted_where_no_header_gives_it(monkeypatch):
    monkeypatch.setattr(limits, "RECORDING_MINUTES", 0)
    with pytest.raises(RecordingError, match="longer than"):
        read_recording(make_recording(2, "adts"))


@pytest.mark.parametrize("data", [b"", b"buy milk\n" * 100, b"OggS" + bytes(200), b"\x89PNG\r\n\x1a\n" + bytes(200)])
def test_what_is_no_recording_is_refused(data):
    with pytest.raises(RecordingError, match="not a recording"):
        read_recording(data)


def test_a_playlist_opens_no_other_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.wav").write_bytes(make_recording(1, "wav"))
    with pytest.raises(RecordingError):
        read_recording(b"ffconcat version 1.0\nfile other.wav\n")


def test_wechats_own_format_is_named():
    with pytest.raises(RecordingError, match="SILK"):
        read_recording(b"\x02#!SILK_V3" + bytes(100))


def test_a_huge_or_missing_file_is_refused_unread(tmp_path):
    with open(tmp_path / "huge.wav", "wb") as file:
        file.truncate(limits.RECORDING_BYTES + 1)
    with pytest.raises(RecordingError, match="400 MB"):
        read_recording(tmp_path / "huge.wav")
    with pytest.raises(MuseError, match="no file"):
        read_recording(tmp_path)
