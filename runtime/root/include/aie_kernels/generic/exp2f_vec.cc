// 2^x for n of float, where x counts as at least -DMIN_X, a negative number.
#include "../common/floats.h"

using namespace aie_kernels;

#ifndef MIN_X
#define MIN_X (-111)
#endif

extern "C" void exp2f_vec_f32(const float *in, float *out, int32_t n) {
  constexpr unsigned kN = kLanes<float>;
  constexpr uint32_t kLeast = __builtin_bit_cast(uint32_t, float(MIN_X));
  constexpr int32_t kOverflow = __builtin_bit_cast(int32_t, 128.0F);
  const Call call;
  const auto power = [&](const aie::vector<float, kN> &x) {
    // Without a sign, bits put the negative numbers in order of magnitude, and with one the others.
    const auto raised = aie::min(x.cast_to<uint32_t>(), kLeast).cast_to<int32_t>();
    const auto result = bitsOf(powerOfTwo(ofBits(aie::min(raised, kOverflow))));
    const auto bits = x.cast_to<int32_t>();
    const auto isNan = aie::gt(aie::bit_and(int32_t(INT32_MAX), bits), kInfinityBits);
    return aie::select(result, bits, isNan).cast_to<float>();
  };
  mapVectors<kN>(n, out, power, in);
}
