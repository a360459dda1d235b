// Functions of bfloat16 under MLIR-AIE's names. These use no tables, so nothing needs to be linked.
#pragma once

#include "../../include/aie_kernels/common/floats.h"

inline v16accfloat getExpBf16(v16bfloat16 x) {
  const aie_kernels::Modes modes;
  return aie_kernels::exponential(aie_kernels::Bfloats<16>(x));
}

inline v16bfloat16 getTanhBf16(v16bfloat16 x) {
  const aie_kernels::Modes modes;
  return aie_kernels::hyperbolicTangent(aie_kernels::Bfloats<16>(x));
}

inline bfloat16 getInvBf16(float x) {
  const aie_kernels::Modes modes;
  return bfloat16(aie::inv(x));
}
