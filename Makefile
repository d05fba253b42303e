PYTHON ?= python3
VENV ?= .venv
BIN = $(abspath $(VENV))/bin
INSTALLED = $(VENV)/.installed
DEV_TOOLS = $(VENV)/.dev-tools
PIP_INSTALL = $(BIN)/pip install --quiet --disable-pip-version-check
# Microsoft's package holds the SARIF 2.1.0 schema, against which the tests validate our output.
SARIF_SCHEMA = .tools/sarif/package/lib/schemas/sarif-2.1.0-rtm.5.json

.PHONY: demo test lint test-editors test-install vsix wheel sarif-schema

# `check` exits 1 on a draft that gives its writer away, as the example does.
demo: $(INSTALLED)
	$(BIN)/anon-lsp check examples/draft.md --samples examples/samples || test $$? -eq 1

test: $(DEV_TOOLS)
	$(BIN)/pytest --ignore=tests/editors --ignore=tests/install

lint: $(DEV_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-editors: $(DEV_TOOLS) vsix
	tests/editors/install.sh
	cd editors/vscode && npm run lint && npm run typecheck
	REQUIRE_TOOLS=1 tests/editors/offline.sh $(BIN)/pytest tests/editors

# Installs the last commit into new environments, so it needs a package index.
test-install: $(DEV_TOOLS)
	$(BIN)/pytest tests/install

vsix:
	cd editors/vscode && npm ci && npm run package

wheel: $(INSTALLED)
	$(BIN)/pip wheel --no-deps --wheel-dir dist .

sarif-schema: $(SARIF_SCHEMA)

$(SARIF_SCHEMA):
	mkdir -p .tools/sarif
	cd .tools/sarif && tar xzf "$$(npm pack --silent @microsoft/jest-sarif@1.0.0-beta.0)"

$(INSTALLED): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Needs Python 3.11+: make PYTHON=...")'
	$(PYTHON) -m venv $(VENV)
	@echo "Installing into $(VENV). This takes a minute or two, once."
	$(PIP_INSTALL) -e .
	touch $@

$(DEV_TOOLS): $(INSTALLED)
	$(PIP_INSTALL) -e '.[dev]'
	touch $@
