# Everyday tasks. CMake does the building. Only `deps` installs anything.

BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PREFIX ?= /usr/local
PYTHON ?= /usr/bin/python3
FUZZERS ?= text pbm solver tiny
FUZZ_SECONDS ?= 600

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: all deps demo web serve test test-native test-web bench bench-python fuzz install package clean

# $(call build,FOLDER,OPTIONS)
build = cmake -S . -B $(1) --log-level=WARNING $(2) $(CMAKE_FLAGS) && cmake --build $(1) -j $(JOBS)
with_python = -DJOGAK_PYTHON=ON -DPython_EXECUTABLE=$(PYTHON)

all:
	@$(call build,$(BUILD))

deps:
	@scripts/deps.sh $(MAKECMDGOALS)

demo: all
	$(BUILD)/jogak solve examples/example.json

web/node_modules: web/package-lock.json
	cd web && npm ci --no-audit --no-fund && touch node_modules

web: web/node_modules
	@$(call build,$(BUILD)/wasm,--toolchain $(CURDIR)/cmake/wasm.cmake)
	node web/build.mjs $(BUILD)/wasm/jogak.wasm $(BUILD)/web

serve: web
	node web/serve.mjs $(BUILD)/web

test: test-native test-web

test-native:
	@$(call build,$(BUILD),-DJOGAK_TESTS=ON $(with_python))
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure $(ARGS)

test-web: all web
	BUILD=$(BUILD) node --test web/tests/*.test.mjs

bench:
	@$(call build,$(BUILD),-DJOGAK_BENCH=ON)
	$(BUILD)/bench/jogak_bench $(ARGS) $(IMAGES)

bench-python:
	@$(call build,$(BUILD),-DJOGAK_BENCH=ON $(with_python))
	$(PYTHON) bench/python.py $(BUILD) $(ARGS)

fuzz:
	@$(call build,$(BUILD)/fuzz,-DCMAKE_C_COMPILER=clang-22 -DJOGAK_FUZZ=ON '-DJOGAK_SANITIZE=address$(comma)undefined')
	set -e; for name in $(FUZZERS); do \
	    mkdir -p $(BUILD)/fuzz/corpus/$$name; \
	    $(BUILD)/fuzz/fuzz/fuzz_$$name -max_total_time=$(FUZZ_SECONDS) -max_len=1024 -verbosity=0 \
	        -print_final_stats=1 -artifact_prefix=$(BUILD)/fuzz/ $(BUILD)/fuzz/corpus/$$name tests/cases/forms; \
	done
comma = ,

install: all
	cmake --install $(BUILD) --prefix $(PREFIX)

package: all
	cd $(BUILD) && cpack && cpack --config CPackSourceConfig.cmake

clean:
	rm -rf $(BUILD)
