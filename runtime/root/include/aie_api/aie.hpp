// The simulator's compiler finds its own aie_api ahead of this folder. Peano needs AMD's, which
// Tessera does not ship, so this leads on to it.
#if __has_include_next(<aie_api/aie.hpp>)
// This guard keeps out the part that needs Vitis's adf.h.
#ifndef __AIE_API_AIE_ADF_HPP__
#define __AIE_API_AIE_ADF_HPP__ 1
#endif
#include_next <aie_api/aie.hpp>
#else
#error                                                                                             \
    "kernels for an NPU need AMD's https://github.com/Xilinx/aie_api: add its include folder to CPLUS_INCLUDE_PATH. For the simulator, use `tessera env --sim`"
#endif
