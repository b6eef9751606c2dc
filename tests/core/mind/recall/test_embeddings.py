"""Recall by meaning. Tests marked `model` use the real model; the rest need neither it nor the network."""

import os
import shutil
import subprocess
import sys

import pytest

from muse.core import Companion
from muse.core.errors import MuseError
from muse.core.search import embedding_model

from .test_recall import recalled


def test_while_it_is_off_nothing_of_it_is_even_imported(muse):
    muse.mind().observe("A green bicycle")
    code = (
        "import sys; from muse.core import Companion; search = Companion.open().memory_search; search.warm();"
        "print(list(search.recall('bicycle').results[0].parts), search.embeddings_status()['enabled'],"
        "{'numpy', 'huggingface_hub', 'tokenizers'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.endswith("False set()\n")
    assert "meaning" not in printed


def test_a_missing_extra_gives_the_install_command(muse, monkeypatch):
    muse.mind().observe("A green bicycle")
    muse.configure("mind.embeddings", "true")
    monkeypatch.setitem(sys.modules, "tokenizers", None)
    with pytest.raises(MuseError, match=r"pip install 'muse-companion\[embeddings\]'"):
        muse.memory_search.recall("bicycle")
    muse.memory_search.warm()
    assert len(muse.search.find("bicycle")) == 1


@pytest.mark.skipif(not embedding_model.is_installed(), reason="needs the embeddings extra")
def test_a_failed_download_says_how_to_go_on(muse, tmp_path):
    muse.mind().observe("A green bicycle")
    muse.configure("mind.embeddings", "true")
    done = subprocess.run(
        [sys.executable, "-c", "from muse.core import Companion; Companion.open().memory_search.recall('bicycle')"],
        env=os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "models")},
        capture_output=True,
        text=True,
    )
    assert "MuseError: Cannot download" in done.stderr
    assert "muse config mind.embeddings false" in done.stderr


@pytest.fixture(scope="module")
def encoder():
    return embedding_model.load_encoder()


@pytest.fixture
def encoded(muse, encoder, monkeypatch):
    """Turns embeddings on, with the real model loaded once, and lists every text that goes through it."""
    texts, encode = [], encoder.encode
    monkeypatch.setattr(embedding_model, "load_encoder", lambda: encoder)
    monkeypatch.setattr(encoder, "encode", lambda given: texts.extend(given) or encode(given))
    muse.configure("mind.embeddings", "true")
    return texts


@pytest.mark.model
def test_a_sentence_is_near_its_translation_in_any_batch(encoder):
    texts = ["I bought a bicycle", "我买了一辆自行车", "The weather is bad", "", "long " * 5000]
    vectors = encoder.encode(texts)
    assert vectors[0] @ vectors[1] > 0.9
    assert vectors[0] @ vectors[2] < 0.3
    assert vectors[0] @ encoder.encode(texts[:1])[0] == pytest.approx(1, abs=1e-4)


@pytest.mark.model
def test_a_memory_is_found_without_a_shared_word_and_across_languages(muse, encoded):
    violin = muse.mind().observe("She practises the violin every evening")
    allergy = muse.mind().observe("他对花生过敏")
    muse.mind().observe("The tax return is due")
    assert recalled(muse, "musical instrument") == recalled(muse, "她会什么乐器") == [violin.id]
    assert recalled(muse, "who is allergic to peanuts") == [allergy.id]


@pytest.mark.model
def test_each_memory_is_embedded_once_until_its_words_change(muse, home, encoded):
    memory = muse.mind().observe("She practises the violin")
    muse.memory_search.warm()
    muse.mind().edit(memory.id, grip="iron")
    shutil.rmtree(muse.store.cache)
    muse.memory_search.warm()
    assert recalled(Companion.open(home), "music") == [memory.id]
    assert encoded == ["She practises the violin", "music"]
    muse.mind().edit(memory.id, content="The tax return is due")
    assert recalled(muse, "music") == []
    assert (
        muse.memory_search.embeddings_status().items() >= {"enabled": True, "downloaded": True, "embedded": 1}.items()
    )
    muse.forget(memory.id)
    assert recalled(muse, "taxes") == []
    assert muse.memory_search.embeddings_status()["embedded"] == 0
