# `make run` and `make test` need only Python 3.11 or later. Each target installs what it needs into .venv.
PYTHON ?= python3
VENV ?= .venv
JOBS ?= 2
BIN := $(VENV)/bin

.PHONY: run demo test test-embeddings test-lowest lint bench soak screenshots reference clean

run: $(VENV)/has-muse
	@$(BIN)/muse

demo: $(VENV)/has-muse
	@$(BIN)/muse demo

test: $(VENV)/has-test
	$(BIN)/pytest -q -n auto

test-embeddings: $(VENV)/has-test $(VENV)/has-embeddings
	$(BIN)/pytest -q -m model

# A second environment, with each dependency at the lowest version that pyproject.toml allows.
test-lowest: $(VENV)/has-lowest
	$(PYTHON) -m venv --clear $(VENV)/lowest
	$(BIN)/uv pip install --quiet --python $(VENV)/lowest --resolution lowest-direct --editable '.[test]'
	$(VENV)/lowest/bin/pytest -q -n auto $(ONLY)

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

$(VENV)/has-muse: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
