PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
# Checks must not read or write the data of a real installation.
SCRATCH := ARENA_DATA_DIR=.venv/scratch
# The rules and the main pages, with no browser. Keep them under a minute on two cores.
QUICK_TESTS := arena/engine arena/scenarios/nova/tests/test_bots.py common/tests config/tests \
	arena/tests/test_opening.py arena/tests/test_deciding.py arena/tests/test_closing.py \
	arena/tests/test_results_page.py pedagogy/tests/test_answering.py \
	pedagogy/tests/test_scoring.py pedagogy/tests/test_debrief.py \
	competition/tests/test_ipg.py competition/tests/test_ranking.py \
	dashboard/reports/tests/test_marks.py dashboard/teacher/tests/test_rounds.py \
	dashboard/teacher/tests/test_teacher_pages.py licensing/tests/test_licences.py
# The real server while it is killed, crowded, starved or restored.
SERVER_TESTS := $(patsubst %,e2e/test_%.py,kills serving hosting backups without_pango \
	championship_crowd minuit_crowd)
# In a browser, everything that lies beside a class game.
SIDE_JOURNEYS := $(patsubst %,e2e/test_%.py,championship minuit editor coach episodes licences \
	exercises programmes toolbox reading languages reports projector class_lists) \
	$(wildcard e2e/higher_education)
PYTEST := $(BIN)/pytest -n 4 --dist loadfile --no-loadscope-reorder

.PHONY: run install test test-quick test-more integration lint messages bench

run: install
	$(BIN)/business-arena serve --demo --port $(PORT) $(if $(LAN),--lan)

install: .venv/installed

test: .venv/installed-dev
	sh e2e/system-packages.sh
	$(PYTEST) $(addprefix --ignore=,$(SERVER_TESTS) $(SIDE_JOURNEYS)) $(ARGS)

test-more: .venv/installed-dev
	sh e2e/system-packages.sh
	$(PYTEST) $(SERVER_TESTS) $(SIDE_JOURNEYS) $(ARGS)

test-quick: .venv/installed-dev
	$(BIN)/pytest -n 2 --dist loadfile $(QUICK_TESTS) $(ARGS)

integration: .venv/installed-dev .venv/programs/unpacked
	sh e2e/system-packages.sh libreoffice-calc-nogui
	bash .ci/with-postgresql $(BIN)/pytest -n 3 --dist loadfile e2e/integration $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint --check templates arena/scenarios
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(SCRATCH) $(BIN)/python manage.py makemigrations --check --dry-run

messages: .venv/installed
	$(BIN)/pybabel -q extract -F pyproject.toml -c Translators: --project "Business Arena" \
		--add-location file -o django.pot .
	$(BIN)/pybabel -q update -D django -i django.pot -d common/locale --width 100 \
		--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date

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
