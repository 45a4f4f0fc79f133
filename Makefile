PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
export PATH := $(abspath $(BIN)):$(PATH)

.PHONY: demo test lint wheel-check quality sample browser

demo: $(VENV)/.product
	$(BIN)/kg demo

test: $(VENV)/.development browser
	$(BIN)/pytest -n auto --dist loadfile

lint: $(VENV)/.development node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

wheel-check: $(VENV)/.development
	bash .ci/check-wheel

# Scores against labels and real exports, which must lie in ../shared.
quality: $(VENV)/.development
	$(BIN)/python .ci/quality.py ../shared

# Rewrites the sample's Turtle that exports/ keeps.
sample: demo
	cp exports/demo/graph.ttl exports/demo/evidence.ttl exports/sample/

# The browser tests use a Chromium on the PATH, else Playwright's own.
browser: $(VENV)/.development
	@command -v chromium >/dev/null \
	|| { [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null && apt-get update -qq && apt-get install -y -qq chromium; } \
	|| $(BIN)/playwright install chromium

$(VENV)/.product: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet -e .
	touch $@

$(VENV)/.development: $(VENV)/.product
	$(BIN)/python -m pip install --quiet -e ".[dev]"
	touch $@

node_modules: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@
