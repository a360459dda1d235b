// (alpha a + beta b + gamma) >> 14, saturated, for n elements of -DBIT_WIDTH bits.
#include "../common/sizes.h"
#include "../common/vectors.h"

using namespace aie_kernels;

extern "C" void addWeightedLine(const Element<BIT_WIDTH> *a, const Element<BIT_WIDTH> *b,
                                Element<BIT_WIDTH> *out, int32_t n, int16_t alpha, int16_t beta,
                                std::make_signed_t<Element<BIT_WIDTH>> gamma) {
  constexpr unsigned kN = BIT_WIDTH == 8 ? 32 : 16;
  const Call call(Rounding::floor, Saturation::saturate);
  using Tag = std::conditional_t<BIT_WIDTH == 8, acc32, acc64>;
  aie::accum<Tag, kN> start;
  start.from_vector(aie::broadcast<decltype(gamma), kN>(gamma));
  const auto factor = [](const auto &x) {
    if constexpr (BIT_WIDTH == 8)
      return x.unpack().template cast_to<int16_t>();
    else
      return x;
  };
  const auto blend = [&](const auto &x, const auto &y) {
    // On AIE2P, AMD's mac of int16 into 64 bits does not compile.
    const auto sums = aie::add(aie::mul<Tag>(factor(x), alpha), aie::mul<Tag>(factor(y), beta));
    return aie::add(sums, start).template to_vector<Element<BIT_WIDTH>>(14);
  };
  mapVectors<kN>(n, out, blend, a, b);
}
