BIN := .venv/bin

.PHONY: demo test install lint galaxy

demo: .venv/predicting
	PATH="$(CURDIR)/$(BIN):$$PATH" scripts/demo test-data demo

test: install
	$(BIN)/pytest -n 2

install: .venv/everything

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

galaxy:
	scripts/galaxy serve

.venv/predicting: pyproject.toml
	python3 -m venv .venv
	$(BIN)/pip install -q -e .
	touch $@

# iLearnPlus is a peer that tests compare with; its feature code needs none of its dependencies.
.venv/everything: .venv/predicting constraints.txt
	$(BIN)/pip install -q -c constraints.txt -e '.[train,test]'
	$(BIN)/pip install -q --no-deps iLearnPlus==1.5
	touch $@
