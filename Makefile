# `make run` and `make test` need only Python 3.11 or later. Each target installs what it needs into .venv.
PYTHON ?= python3
VENV ?= .venv
JOBS ?= 2
LLAMA_DIR ?= $(HOME)/.cache/muse-test-model
BIN := $(VENV)/bin
VOICE_MODELS ?= $(VENV)/voice-models

.PHONY: run demo test test-embeddings test-voice test-model test-lowest lint bench soak screenshots reference clean

run: $(VENV)/has-muse
	@$(BIN)/muse

demo: $(VENV)/has-muse
	@$(BIN)/muse demo

# The tests start many processes. Where Python writes no bytecode by itself, each would compile the source again.
test: $(VENV)/has-test
	@$(BIN)/python -m compileall -q cli core server tui
	$(BIN)/pytest -q -n auto

test-embeddings: $(VENV)/has-test $(VENV)/has-embeddings
	$(BIN)/pytest -q -m model

# A second environment, with each dependency at the lowest version that pyproject.toml allows.
test-lowest: $(VENV)/has-lowest
	$(PYTHON) -m venv --clear $(VENV)/lowest
	$(BIN)/uv pip install --quiet --python $(VENV)/lowest --resolution lowest-direct --editable '.[test]'
	$(VENV)/lowest/bin/pytest -q -n auto $(ONLY)

test-voice: $(VENV)/has-test $(VOICE_MODELS)/ready
	VOICE_MODELS=$(abspath $(VOICE_MODELS)) $(BIN)/pytest -q -m whisper tests/server/telegram/test_whisper.py

test-model: $(VENV)/has-test $(LLAMA_DIR)/llama/bin/llama-server $(LLAMA_DIR)/model.gguf
	LLAMA_DIR=$(abspath $(LLAMA_DIR)) $(BIN)/pytest -q -m llama tests/llama

lint: $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright --pythonpath $(BIN)/python --pythonplatform Linux
	$(BIN)/pyright --pythonpath $(BIN)/python --pythonplatform Darwin
	$(BIN)/pyright --pythonpath $(BIN)/python --pythonplatform Windows
	$(BIN)/lint-imports

bench: $(VENV)/has-test
	$(BIN)/python -m benchmarks $(ONLY)

soak: $(VENV)/has-test
	$(BIN)/python -m tests.soak
	$(BIN)/python -m tests.monkey --steps 200000 --jobs $(JOBS) --shrink

screenshots: $(VENV)/has-test
	$(BIN)/python screenshots/draw.py

reference: $(VENV)/has-test
	$(BIN)/python -m docs.reference
	$(BIN)/python -m tests.promises.surface

clean:
	rm -rf $(VENV) build dist *.egg-info

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Muse needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

# Piper is GPL and the converter needs PyTorch, so each has an environment of its own. The converter's is then removed.
$(VOICE_MODELS)/ready: | $(BIN)/python
	$(BIN)/python -m venv $(@D)/converter
	$(@D)/converter/bin/pip install --quiet --disable-pip-version-check --no-compile 'ctranslate2<5' torch transformers
	$(@D)/converter/bin/ct2-transformers-converter --model openai/whisper-base --output_dir $(@D)/whisper --force \
		--quantization int8 --copy_files tokenizer.json preprocessor_config.json
	$(@D)/converter/bin/hf download rhasspy/piper-voices --include 'en/en_US/ljspeech/medium/en_US*' --local-dir $(@D)/voices
	rm -rf $(@D)/converter
	$(BIN)/python -m venv $(@D)/piper
	$(@D)/piper/bin/pip install --quiet --disable-pip-version-check 'piper-tts<2'
	@touch $@

$(VENV)/has-muse: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@

$(LLAMA_DIR)/llama/bin/llama-server:
	micromamba create --yes --quiet --prefix $(LLAMA_DIR)/llama --override-channels --channel conda-forge 'llama.cpp=*=cpu*'

$(LLAMA_DIR)/model.gguf:
	$(PYTHON) -m venv $(LLAMA_DIR)/venv
	$(LLAMA_DIR)/venv/bin/pip install --quiet --disable-pip-version-check \
		'gguf>=0.19,<1' 'huggingface-hub>=1,<3' 'ml-dtypes>=0.5,<1' 'safetensors>=0.5,<1'
	$(LLAMA_DIR)/venv/bin/python tests/llama/convert.py $@
