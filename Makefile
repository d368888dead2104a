PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check

# Options go in ARGS: make run ARGS="--port 8001"
run: .venv/requirements.installed
	$(BIN)/python manage.py serve $(ARGS)

test: .venv/requirements-dev.installed
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

check: .venv/requirements-dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Taxoapp needs Python 3.11 or later. Name one: make run PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/%.installed: %.txt requirements.txt | $(BIN)/pip
	@echo "Installing the packages in $<. The first time, this takes a minute or two."
	$(BIN)/python -m pip install --quiet --requirement $<
	@touch $@
