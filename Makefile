# Shorthands for CMake. `make BUILD=build-debug TYPE=Debug` keeps a second build beside the first.
#
#   make               the libraries and programs, optimised
#   make demo          translates examples/tonemap.frag
#   make test          installs what the tests need, and runs them; TESTS="REGEX..." picks some
#   make test-apple    sends the test shaders through Apple's compiler; on a Mac, `make test` does that too
#   make bench         times smelt beside SPIRV-Cross; MODULES="a.spv b.spv" gives it your shaders
#   make install       into PREFIX
#   make package       a tarball and a .deb
#   make amalgamation  smelt.c and smelt.h
#   make overlay       CompilerMSL as source files for a program's own SPIRV-Cross; see docs/migrating.md
#   make standalone    all of SPIRV-Cross's C++ API as source files
#   make docs          rewrites the tables of flags in docs/command.md
#   make pack-shaders  rewrites tests/packed/shaders.zip

BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=
MAKEFLAGS += --no-print-directory

configure = cmake -S . -B $(BUILD) $(if $(TYPE),-DCMAKE_BUILD_TYPE=$(TYPE)) $(CMAKE_FLAGS)
build = cmake --build $(BUILD) -j $(JOBS)
with_build = SMELT_BUILD=$(BUILD) SPIRV_BIN=$${SPIRV_BIN:-$(CURDIR)/build-tools/bin}
# Xcode has no CMake, so what must work with Xcode alone is built without it.
build_plain = $(MAKE) -j $(JOBS) -f tools/plain.mk OUT=$(BUILD)/plain
SYSTEM ?= $(shell uname -s)

.PHONY: all smelt smelt_shared smelt_cli smelt_sim smelt_tests demo test bench install package amalgamation overlay standalone docs clean

all:
	$(configure)
	$(build)

smelt smelt_shared smelt_cli smelt_sim smelt_tests:
	$(configure)
	$(build) --target $@

ifeq ($(SYSTEM),Darwin)
demo:
	$(build_plain)
	$(BUILD)/plain/smelt examples/tonemap.frag.spv

test:
	@echo "The full tests need smelt-sim, which is for Linux only. A Mac can do what Linux cannot: make test-apple"
	@$(MAKE) test-apple
else
demo:
	@tools/install-dependencies build
	@$(MAKE) smelt_cli
	$(BUILD)/smelt examples/tonemap.frag.spv

test:
	@tools/install-dependencies build test
	@$(MAKE) all
	$(build) --target smelt_tests
	$(with_build) python3 tests/run.py $(TESTS)
endif

.PHONY: test-apple pack-shaders

test-apple:
	$(build_plain)
	python3 tests/apple/compile_all.py $(BUILD)/plain/smelt $(BUILD)/apple

pack-shaders:
	@tools/install-dependencies test
	$(with_build) python3 tests/packed/pack.py

bench:
	@tools/install-dependencies build bench test
	$(configure)
	$(build) --target smelt_bench smelt_cli smelt_shared smelt_sim
	$(with_build) python3 bench/run.py $(MODULES)

install: all
	cmake --install $(BUILD) --prefix $(PREFIX)

package: all
	cd $(BUILD) && cpack

amalgamation:
	python3 tools/amalgamate.py $(BUILD)/amalgamation

overlay standalone:
	python3 tools/package_cpp.py $@ $(BUILD)/$@

docs: smelt_cli
	sed '/^<!-- The rest/q' docs/command.md > $(BUILD)/command.md
	$(BUILD)/smelt --help=markdown >> $(BUILD)/command.md
	cp $(BUILD)/command.md docs/command.md

clean:
	rm -rf $(BUILD)
