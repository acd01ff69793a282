PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: setup tools demo test lint docs ecosystem

setup: $(READY)

$(READY): pyproject.toml requirements-dev.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11+ is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	@touch $@

# Claude Code, Codex, Gemini CLI, OpenCode, ripgrep, bubblewrap,
# llama.cpp with a small model, and actionlint.
# Without them, `make test` skips the tests that need them.
tools: setup
	.ci/tools

# The last two fixtures have faults, so each must end in the exit code of a failed gate.
demo: setup
	$(BIN)/skill-eval audit fixtures/release-notes
	$(BIN)/skill-eval audit fixtures/sloppy-notes --fail-on-warning; test $$? -eq 1
	$(BIN)/skill-eval audit fixtures/hostile-notes --untrusted; test $$? -eq 2

test: setup
	PATH="$(CURDIR)/.venv/tools/bin:$$PATH" \
		$(BIN)/python -m pytest --quiet --numprocesses auto --dist loadgroup -rfEs

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src .github/gate .ci/fetch_model.py docs/generate.py packaging/prepare_wheel.py
	$(BIN)/lint-imports

# What the work tree changes on real skills: make ecosystem CLONES=FOLDER [REF=main] [FLAGS=--help]
REF ?= HEAD
ecosystem: setup
	$(if $(CLONES),,$(error Name a folder of cloned repositories: make ecosystem CLONES=FOLDER))
	$(BIN)/python -m benchmarks.ecosystem "$(CLONES)" --ref "$(REF)" $(FLAGS)
	$(BIN)/python -m benchmarks.published_suites "$(CLONES)"

# The rules are listed from outside the checkout, so that its own custom rules stay out of the page.
docs: setup
	cd / && "$(CURDIR)/$(BIN)/skill-eval" rules --format markdown > "$(CURDIR)/docs/rules.md"
	$(BIN)/python -m docs.generate
