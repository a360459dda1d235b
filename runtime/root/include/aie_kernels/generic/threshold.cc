// OpenCV's five thresholds, on n elements of -DBIT_WIDTH bits.
#include "../common/sizes.h"
#include "../common/vectors.h"

#include <limits>

using namespace aie_kernels;

using Level = Element<BIT_WIDTH == 32 ? 32 : 16>;

extern "C" void thresholdLine(const Element<BIT_WIDTH> *in, Element<BIT_WIDTH> *out, int32_t n,
                              Level level, Level maximum, int8_t mode) {
  enum Mode { kBinary, kBinaryInverted, kTruncate, kToZero, kToZeroInverted };
  using T = Element<BIT_WIDTH>;
  using Vector = aie::vector<T, kLanes<T>>;
  using Mask = aie::mask<kLanes<T>>;
  constexpr Level kLeast = std::numeric_limits<T>::min(), kMost = std::numeric_limits<T>::max();
  const auto fitted = [](Level x) { return T(x < kLeast ? kLeast : x > kMost ? kMost : x); };

  const Call call;
  const T above = mode == kBinary ? fitted(maximum) : mode == kTruncate ? fitted(level) : 0;
  const T below = mode == kBinaryInverted ? fitted(maximum) : 0;
  const Mask keepsAbove(mode == kToZero), keepsBelow(mode == kTruncate || mode == kToZeroInverted);
  const Mask allAbove(level < kLeast);
  const auto threshold = [&](const Vector &x) {
    return aie::select(aie::select(below, x, keepsBelow), aie::select(above, x, keepsAbove),
                       aie::gt(x, fitted(level)) | allAbove);
  };
  mapVectors<kLanes<T>>(n, out, threshold, in);
}
