# Needs only Python 3.11 or newer: uv goes into .tools/, everything else into .venv/.

PYTHON ?= $(shell python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo python3 || echo python3.11)
MARKS ?= not shared and not services
ARGS ?=

UV := .tools/bin/uv
SYNC := UV_PROJECT_ENVIRONMENT=.venv $(UV) sync --locked --inexact --python .tools/bin/python
BIN := .venv/bin

.PHONY: help install demo test lint

help:
	@echo 'make demo     translate a sample shop with a local model; needs no key'
	@echo 'make test     run the tests; choose some with ARGS="tests/feeds -x" or MARKS=services'
	@echo 'make lint     check style, types and the direction of imports'
	@echo 'make install  only set up .venv'

$(UV):
	$(PYTHON) -m venv --clear .tools
	.tools/bin/python -m pip install --quiet --disable-pip-version-check 'uv>=0.14,<0.15'

install: $(UV)
	$(SYNC) --all-extras

demo: $(UV)
	$(SYNC) --no-dev --quiet
	$(BIN)/catalog-pipeline demo $(ARGS)

test: install
	$(BIN)/pytest -n 2 -m "$(MARKS)" $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict catalog_pipeline
	$(BIN)/lint-imports
