PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test docs bench crash anything pins

run: $(VENV)/installed
	$(BIN)/tribunal

test: $(VENV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto

# Rewrites the parts of the manual that are made from the code.
docs: $(VENV)/installed
	$(BIN)/python -m tests.manual

bench: $(VENV)/installed
	$(BIN)/python -m tests.bench.run

crash: $(VENV)/installed
	$(BIN)/python -m tests.process.crash 1000

anything: $(VENV)/installed
	$(BIN)/python -m tests.cogs.anything 200000

# Needs uv. The pins carry hashes and no download addresses.
pins:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --generate-hashes \
		--no-header --quiet -o requirements.txt
	uv pip compile pyproject.toml -c requirements.txt --universal --python-version 3.11 --generate-hashes \
		--no-header --no-annotate --quiet -o requirements-host.txt

$(VENV)/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --require-hashes -r requirements.txt
	$(BIN)/pip install --quiet --no-deps -e .
	touch $@
