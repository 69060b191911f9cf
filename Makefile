PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run test lint browser-test bench screenshot

run: $(VENV)/.play ## Discord when .env has a token, otherwise the practice table
	$(BIN)/tunnelbot

test: $(VENV)/.test
	$(BIN)/pytest -n 4 --dist worksteal

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

browser-test: $(VENV)/.dev ## needs Chromium on PATH
	$(BIN)/pytest tests/browser/test_practice_table.py

screenshot: $(VENV)/.dev ## remakes the README's pictures; needs Chromium on PATH
	$(BIN)/python -m tests.browser.screenshot

bench: $(VENV)/.dev $(VENV)-d20/.ready
	$(BIN)/python -m benchmarks --d20-python $(VENV)-d20/bin/python $(ONLY)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tunnelbot needs Python 3.11 or newer. Name one: make PYTHON=python3.13")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e ".[demo]"
	@touch $@

$(VENV)/.test: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e ".[demo,test]"
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e ".[demo,test,dev]"
	@touch $@

# d20 pins an old lark, so it cannot share an environment with the bot.
$(VENV)-d20/.ready:
	$(PYTHON) -m venv $(VENV)-d20
	$(VENV)-d20/bin/python -m pip install --quiet --disable-pip-version-check d20==1.1.2
	@touch $@
