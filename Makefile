PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: results test lint test-browser test-slurm test-installed bench reference lock

results: .venv/.run
	$(BIN)/snakemake --cores all

test: .venv/.dev
	$(BIN)/pytest --numprocesses auto --dist loadfile

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow/rules
	$(BIN)/snakemake --lint

# Needs Chromium on PATH, or its path in $CHROMIUM.
test-browser: .venv/.dev
	$(BIN)/pytest -m browser

# Needs root and Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
test-slurm: .venv/.dev
	tests/with-slurm.sh $(BIN)/pytest -m slurm

test-installed: .venv/.dev
	$(BIN)/pytest -m installed

bench: .venv/.bench
	$(BIN)/python -m benchmarks $(ONLY)

# Rewrites config/README.md and config/schema.json from the config models.
reference: .venv/.run
	$(BIN)/python -m sim.config.reference config

# Needs uv.
LOCK := uv pip compile --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "make lock"
lock:
	$(LOCK) pyproject.toml --group build -o requirements.lock
	$(LOCK) --group dev --constraint requirements.lock -o requirements-dev.lock

.venv/.run: requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "cardodds needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(PIP) --no-deps -r requirements.lock
	$(PIP) --no-deps --no-build-isolation --editable .
	touch $@

.venv/.dev: .venv/.run requirements-dev.lock
	$(PIP) --no-deps -r requirements-dev.lock
	touch $@

.venv/.bench: .venv/.run
	$(PIP) --no-build-isolation --constraint requirements.lock --editable ".[bench]"
	touch $@
