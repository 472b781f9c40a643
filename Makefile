BIN := .venv/bin
READY := .venv/.ready
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: install demo test browser lint lab lock site lectures

.DEFAULT_GOAL := demo

install: $(READY)  ## Put regcourse and the locked libraries in .venv
	@echo "Installed. To use it: . $(BIN)/activate"

demo: $(READY)  ## Grade a synthetic class in a scratch course
	$(BIN)/regcourse demo

test: lint browser  ## Run every check
	$(BIN)/pytest -n 2 --dist worksteal -rfEs

browser: $(READY)  ## Install Chromium for the browser tests. Without it they fail in CI, and skip elsewhere
	-@command -v chromium >/dev/null \
		|| { test -w /var/lib/dpkg && apt-get -qq update \
			&& apt-get -qq install --no-install-recommends chromium fonts-dejavu-core >/dev/null; } \
		|| $(BIN)/playwright install chromium

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

lab: $(READY)  ## Open the lectures in JupyterLab
	$(BIN)/jupyter lab --allow-root --ServerApp.root_dir=. --LabApp.default_url=/lab/tree/notebooks

site: $(READY)  ## Build the lectures' web pages and slides in _site/
	$(BIN)/python site/build_site.py

lectures: $(READY)  ## Run the lectures and save their outputs
	$(BIN)/python tests/lectures/resave_lectures.py

lock: $(READY)  ## Resolve pyproject.toml again
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header \
		--no-annotate pyproject.toml -o requirements.lock

$(READY): requirements.lock pyproject.toml
	test -x $(BIN)/python || python3 -m venv .venv
	test -x $(BIN)/uv || $(BIN)/python -m pip install --quiet "$$(grep '^uv==' requirements.lock)"
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode -r requirements.lock -e .
	touch $@
