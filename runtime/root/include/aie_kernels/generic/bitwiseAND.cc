// The bitwise AND of n elements of -DBIT_WIDTH bits.
#include "../common/sizes.h"
#include "../common/vectors.h"

using namespace aie_kernels;

extern "C" void bitwiseANDLine(const Element<BIT_WIDTH> *a, const Element<BIT_WIDTH> *b,
                               Element<BIT_WIDTH> *out, int32_t n) {
  const Call call;
  const auto combine = [](const auto &x, const auto &y) { return aie::bit_and(x, y); };
  mapVectors<kLanes<Element<BIT_WIDTH>>>(n, out, combine, a, b);
}
