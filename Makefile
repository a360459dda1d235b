# `make demo` and `make test` do all the set-up. CMake does the building.
BUILD ?= build
CMAKE_FLAGS ?=
# Where packages come from: debian (with apt), conda (into the build folder), or installed (by you).
PACKAGES ?= $(if $(filter debian-12,$(shell . /etc/os-release && echo $$ID-$$VERSION_ID)),debian,conda)
# Compiling a dozen sources as one unit makes a fresh build over twice as fast. OFF suits small edits.
UNITY ?= ON
# Folders for `make bench` to compile and to route.
DESIGNS ?= examples
ROUTES ?=
# How long `make fuzz` runs each target.
FUZZ_SECONDS ?= 300

ifeq ($(PACKAGES),conda)
export CONDA_FOLDER ?= $(abspath $(BUILD))/conda
LLVM_DIR = $(CONDA_FOLDER)
export PATH := $(LLVM_DIR)/bin:$(LLVM_DIR)/libexec/llvm:$(PATH)
PACKAGE_FLAGS = -DPython3_EXECUTABLE=$(LLVM_DIR)/bin/python3 -DBoost_USE_STATIC_LIBS=OFF
endif
LLVM_DIR ?= /usr/lib/llvm-22
# The one that the tests use, which has numpy.
PYTHON = $(shell sed -n 's/^Python3_EXECUTABLE:[A-Z]*=//p' $(BUILD)/CMakeCache.txt)

# Lets ccache reuse objects that were compiled with a precompiled header.
export CCACHE_SLOPPINESS = pch_defines,time_macros,include_file_mtime,include_file_ctime
export PATH := $(abspath $(BUILD))/bin:$(PATH)
export PYTHONDONTWRITEBYTECODE = 1

.PHONY: tessera wheel demo test sanitize bench fuzz fuzz-designs reference packages clean

tessera: $(BUILD)/build.ninja
	@cmake --build $(BUILD) --target tessera xrt_coreutil pyxrt pytessera

wheel: tessera
	@TESSERA_BUILD=$(BUILD) $(PYTHON) -m hatchling build --target wheel --directory $(BUILD)

demo: tessera
	@scripts/demo $(BUILD)/demo $(PYTHON)

test: $(BUILD)/build.ninja
	@cmake --build $(BUILD)
	@$(LLVM_DIR)/bin/lit --succinct --verbose $(BUILD)/test

# Debian's MLIR is not instrumented, so the poisoning in its headers would give false reports.
sanitize fuzz: export ASAN_OPTIONS = allow_user_poisoning=0:exitcode=99
sanitize fuzz: export UBSAN_OPTIONS = print_stacktrace=1:exitcode=99
SANITIZED = BUILD=$(BUILD)/sanitize CMAKE_FLAGS='$(CMAKE_FLAGS) -DTESSERA_SANITIZE=ON'

sanitize:
	@$(MAKE) --no-print-directory test $(SANITIZED)

fuzz: tessera
	@$(MAKE) --no-print-directory $(BUILD)/sanitize/build.ninja $(SANITIZED)
	@cmake --build $(BUILD)/sanitize --target fuzzers
	@fuzz/run $(BUILD)/sanitize/fuzz $(FUZZ_SECONDS)

bench: tessera
	@cmake --build $(BUILD) --target benchmarks
	@python3 bench/compile.py $(DESIGNS)
	@$(if $(ROUTES),python3 bench/compile.py --route $(ROUTES))
	@python3 bench/check.py $(DESIGNS)
	@python3 bench/scaling.py
	@python3 bench/reconfigure.py $(BUILD)/bin/tessera
	@eval "$$(tessera env --sim)" && $(PYTHON) bench/python.py
	@eval "$$(tessera env --sim)" && $(PYTHON) bench/kernels.py
	@for benchmark in $(BUILD)/bench/*Bench; do $$benchmark || exit; done

fuzz-designs: tessera
	@python3 fuzz/designs.py --jobs $(shell nproc)

reference: $(BUILD)/build.ninja
	@cmake --build $(BUILD) --target reference
	@$(PYTHON) scripts/write_python_reference.py

packages:
ifeq ($(PACKAGES),debian)
	@scripts/install-packages
else ifeq ($(PACKAGES),conda)
	@scripts/install-conda-packages $(CONDA_FOLDER)
else ifneq ($(PACKAGES),installed)
	$(error PACKAGES is '$(PACKAGES)'; it may be debian, conda or installed)
endif

$(BUILD)/build.ninja: | packages
	@cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
	  -DCMAKE_PREFIX_PATH=$(LLVM_DIR) -DCMAKE_C_COMPILER=$(LLVM_DIR)/bin/clang \
	  -DCMAKE_CXX_COMPILER=$(LLVM_DIR)/bin/clang++ -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
	  -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG' -DCMAKE_UNITY_BUILD=$(UNITY) \
	  -DCMAKE_UNITY_BUILD_BATCH_SIZE=12 $(PACKAGE_FLAGS) $(CMAKE_FLAGS)

clean:
	rm -rf $(BUILD)
