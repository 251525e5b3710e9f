PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Piper and Whisper are large, so they get an environment of their own.
VOICE := .venv-voice

.PHONY: run test lint coverage gallery voice bench bench-words endurance image image-test appliance-test resolve-check

run: $(VENV)/.run
	$(BIN)/tablemate run $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

coverage: $(VENV)/.dev
	$(BIN)/pytest tests/play tests/house --quiet --cov=pi_app/games --cov-fail-under=100 --cov-report=term-missing:skip-covered

gallery: $(VENV)/.run
	$(BIN)/python docs/make_gallery.py
	$(BIN)/python docs/make_wiring.py

voice: $(VOICE)/.whisper
	$(VOICE)/bin/python assets/make_sounds.py
	$(VOICE)/bin/python assets/make_voice.py

bench: $(VENV)/.dev
	@$(BIN)/python -m tests.bench

bench-words: $(VOICE)/.whisper
	$(VOICE)/bin/python -m tests.bench.sound_words $(ARGS)

endurance: $(VENV)/.dev
	$(BIN)/python -m tests.bench.mash
	$(BIN)/python -m tests.bench.child
	$(BIN)/python -m tests.bench.kills
	$(BIN)/python -m tests.bench.long_night
	$(BIN)/python -m tests.bench.speed_soak

image: $(VENV)/.dev
	$(BIN)/python -m image

image-test: $(VENV)/.dev
	$(BIN)/python -m tests.appliance.image_test $(ARGS)

appliance-test: $(VENV)/.dev
	$(BIN)/python -m tests.appliance $(ARGS)

resolve-check: $(VENV)/.dev
	$(BIN)/python -m tests.appliance.resolve

# System packages are let in for Raspberry Pi OS's lgpio, which has no wheel for Python 3.13.
$(VENV)/.run: pyproject.toml
	$(PYTHON) -m venv $(if $(wildcard /proc/device-tree/model),--system-site-packages) $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.dev: $(VENV)/.run
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

$(VOICE)/.piper: pyproject.toml
	$(PYTHON) -m venv $(VOICE)
	$(VOICE)/bin/pip install --quiet --editable '.[piper]' soundfile
	touch $@

$(VOICE)/.whisper: $(VOICE)/.piper
	$(VOICE)/bin/pip install --quiet torch==2.13.0 transformers onnx
	touch $@
