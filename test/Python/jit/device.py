# With an NPU, a call builds with Peano and launches through AMD's XRT. Both are stand-ins here.
# RUN: rm -rf %t && mkdir -p %t/api/aie_api && cd %t && %root/test/Toolchain/Inputs/make-peano peano
# RUN: echo '#define AMOUNT 1' > api/aie_api/aie.hpp
# RUN: export NPU_CACHE_HOME=%t/cache TESSERA_CACHE_DIR=%t/cores
# RUN: export PYTHONPATH=%S/Inputs:%build/lib/tessera/python
# RUN: unset TESSERA_TARGET TESSERA_DEVICE PEANO_INSTALL_DIR
#
# RUN: not env TESSERA_TARGET=hw %python %s 2>&1 | FileCheck %s --check-prefix=XRT
# XRT: needs pyxrt, of AMD's XRT{{.*}}source /opt/xilinx/xrt/setup.sh{{.*}}TESSERA_TARGET=sim
#
# RUN: export PYTHONPATH=%S/Inputs/xrt:$PYTHONPATH
# RUN: not env TESSERA_TARGET=hw NO_DEVICE=1 %python %s 2>&1 | FileCheck %s --check-prefix=NPU
# NPU: XRT cannot open an NPU: No such device. `xrt-smi examine`
#
# RUN: not %python %s 2>&1 | FileCheck %s --check-prefix=PEANO
# PEANO: needs Peano{{.*}}llvm-aie{{.*}}PEANO_INSTALL_DIR
#
# RUN: export PEANO_INSTALL_DIR=%t/peano
# RUN: not %python %s 2>&1 | FileCheck %s --check-prefix=API
# API: needs AMD's aie_api{{.*}}git clone{{.*}}AIE_API_INCLUDE_DIR
#
# RUN: env AIE_API_INCLUDE_DIR=%t/api %python %s 2>&1 | FileCheck %s --implicit-check-not=simulator
# CHECK:      xclbin xclbin2
# CHECK-NEXT: instructions XCL_BO_SYNC_BO_TO_DEVICE
# CHECK-NEXT: tensor XCL_BO_SYNC_BO_TO_DEVICE
# CHECK-NEXT: tensor XCL_BO_SYNC_BO_TO_DEVICE
# CHECK-NEXT: start MLIR_AIE 3 instructions {{[0-9]+}} tensor tensor
# CHECK-NEXT: tensor XCL_BO_SYNC_BO_FROM_DEVICE
# CHECK-NEXT: tensor XCL_BO_SYNC_BO_FROM_DEVICE
# A second design takes the place of the first.
# CHECK:      start MLIR_AIE
#
# RUN: FileCheck %s --check-prefix=LOG < peano/log
# LOG: clang++ {{.*}}add.cc --target=aie2-none-unknown-elf -O2 -std=c++20 -DNDEBUG {{.*}}-D__AIE_API_AIE_ADF_HPP__ {{.*}}-I{{.*}}/api
# LOG: llc
# LOG: clang {{.*}}-o {{.*}}core_0_2.elf

import numpy as np
from designs import ADD, COUNT, add_kernel, adding, calling

from aie import iron


@iron.jit
def design(x: iron.In, y: iron.Out):
    return calling(add_kernel(source_string=f"#include <aie_api/aie.hpp>{ADD}")).resolve_program()


x, y = iron.zeros(COUNT, dtype=np.int32), iron.zeros(COUNT, dtype=np.int32)
design(x, y)
iron.jit(lambda x, y: adding(1).resolve_program())(x, y)
