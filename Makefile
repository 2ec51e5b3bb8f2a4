# Everything lands in .tools/ (uv) and .venv/ (Python 3.10 and the pinned packages).
UV := .tools/bin/uv
BIN := .venv/bin
READY := .venv/.ready

.PHONY: run test lint types setup install pin bench

run: $(READY)
	$(BIN)/salesclerk demo --if-empty
	$(BIN)/salesclerk run $(ARGS)

test: $(READY)
	$(BIN)/pytest $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports

types: $(READY)
	$(BIN)/mypy

bench: $(READY)
	$(BIN)/python -m benchmarks.speed $(or $(DATA),$(error Name the folder of public data: make bench DATA=folder)) $(ARGS)

setup: $(READY)

# Apart from the checkout, in uv's own folders.
install: | $(UV)
	$(UV) tool install --python 3.10 --constraints requirements.txt --compile-bytecode \
		--reinstall-package salesclerk .

pin: $(UV)
	$(UV) pip compile pyproject.toml --extra dev --upgrade --universal --python-version 3.10 \
		--no-header --no-annotate --quiet --output-file requirements.txt

# Made from elsewhere, since here pyenv would insist on the Python 3.10 that uv has yet to find.
$(UV):
	cd / && python3 -m venv "$(CURDIR)/.tools"
	.tools/bin/pip install --quiet uv

# Compiled bytecode takes seconds off every start of Rasa.
$(READY): requirements.txt pyproject.toml | $(UV)
	$(UV) venv --allow-existing --python 3.10 .venv
	$(UV) pip sync --python $(BIN)/python --compile-bytecode requirements.txt
	$(UV) pip install --python $(BIN)/python --no-deps --editable .
	$(UV) pip check --python $(BIN)/python
	touch $@
