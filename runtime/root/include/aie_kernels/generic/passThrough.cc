// A copy of n elements of -DBIT_WIDTH bits.
#include "../common/sizes.h"
#include "../common/vectors.h"

using namespace aie_kernels;

extern "C" void passThroughLine(const Element<BIT_WIDTH> *in, Element<BIT_WIDTH> *out, int32_t n) {
  const Call call;
  mapVectors<kLanes<Element<BIT_WIDTH>>>(n, out, [](const auto &x) { return x; }, in);
}
