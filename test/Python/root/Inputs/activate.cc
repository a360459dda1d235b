#include "aie_kernels/aie_kernel_utils.h"
#include "lut_based_ops.h"

#include <aie_api/aie_types.hpp>

/// The first third of 96 elements gets exp, the second tanh, and the last 1 / x.
extern "C" void activate(const bfloat16 *in, bfloat16 *out) {
  AIE_PREPARE_FOR_PIPELINING
  AIE_LOOP_MIN_ITERATION_COUNT(2)
  AIE_LOOP_UNROLL_FULL
  for (int at = 0; at < 32; at += 16) {
    const aie::accum<accfloat, 16> power = getExpBf16(aie::load_v<16>(in + at));
    aie::store_v(out + at, power.to_vector<bfloat16>());
  }
  AIE_LOOP_RANGE(2, )
  AIE_LOOP_NO_UNROLL
  for (int at = 32; at < 64; at += 16)
    aie::store_v(out + at, aie::vector<bfloat16, 16>(getTanhBf16(aie::load_v<16>(in + at))));
  AIE_LOOP_RANGE(32, 32)
  AIE_LOOP_UNROLL(2)
  AIE_TRY_INITIATION_INTERVAL(4)
  for (int at = 64; at < 96; ++at)
    out[at] = getInvBf16(float(in[at]));
}
