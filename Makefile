PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
# Checks must not read or write the data of a real installation.
SCRATCH := ARENA_DATA_DIR=.venv/scratch

.PHONY: run install test integration lint bench

run: install
	$(BIN)/business-arena serve --demo --port $(PORT) $(if $(LAN),--lan)

install: .venv/installed

test: .venv/installed-dev
	sh e2e/system-packages.sh
	$(BIN)/pytest -n 4 --dist loadfile --no-loadscope-reorder $(ARGS)

integration: .venv/installed-dev .venv/programs/unpacked
	sh e2e/system-packages.sh
	bash .ci/with-postgresql $(BIN)/pytest -n 3 --dist loadfile e2e/integration $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint --check templates arena/scenarios
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(SCRATCH) $(BIN)/python manage.py makemigrations --check --dry-run

bench: .venv/installed-dev
	$(BIN)/python -m e2e.bench $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/programs/unpacked: .ci/outside-programs | $(BIN)/python
	bash .ci/outside-programs $(@D)
	touch $@

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@ .venv/installed
