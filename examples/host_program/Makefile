# Nothing here names Tessera. To run it without an NPU:
#   eval "$(tessera env --sim --device npu2)" && make run
PYTHON ?= /usr/bin/python3
XILINX_XRT ?= /opt/xilinx/xrt
AIEOPT_DIR ?= $(dir $(shell command -v aie-opt))..
device := $(if $(filter 1,$(NPU2)),npu2,npu1)
arch := $(if $(filter 1,$(NPU2)),aie2p,aie2)
out := build/$(device)

.PHONY: all run clean
all: $(out)/final.xclbin build/test

run: all
	build/test $(out)/final.xclbin $(out)/insts.bin
	$(PYTHON) test.py $(out)/final.xclbin $(out)/insts.bin

$(out)/aie.mlir: aie.mlir
	mkdir -p $(@D)
	sed 's/aie.device(npu2)/aie.device($(device))/' $< > $@

$(out)/add_relu.o: add_relu.cc
	mkdir -p $(@D)
	"$(PEANO_INSTALL_DIR)/bin/clang++" --target=$(arch)-none-unknown-elf -O2 -std=c++20 -DNDEBUG \
	  -I "$(AIEOPT_DIR)/include" -DTILE_SIZE=256 -c $< -o $@

$(out)/final.xclbin: $(out)/aie.mlir $(out)/add_relu.o
	cd $(@D) && aiecc.py --aie-generate-xclbin --xclbin-name=$(@F) --aie-generate-npu-insts \
	  --npu-insts-name=insts.bin --no-compile-host --no-xchesscc --no-xbridge aie.mlir

build/test: test.cpp
	mkdir -p $(@D)
	$(CXX) -std=c++17 $< -o $@ -I"$(XILINX_XRT)/include" -L"$(XILINX_XRT)/lib" -lxrt_coreutil

clean:
	rm -rf build
