// Sums of 32 bits on their way to the next core. The API reaches the cascade only through ADF, so
// these two are Peano's intrinsics.
#pragma once

#include "vectors.h"

namespace aie_kernels {

constexpr unsigned kCascadeLanes = 16;

template <typename Tag>
using CascadeLane = std::conditional_t<std::is_same_v<Tag, accfloat>, float, int32_t>;

template <typename Tag, unsigned N>
__aie_inline inline void putSums(const aie::accum<Tag, N> &sums) {
  unrolled<N / kCascadeLanes>([&](unsigned part) __aie_inline {
    const auto lanes =
        sums.template extract<kCascadeLanes>(part).template to_vector<CascadeLane<Tag>>();
    put_mcd(lanes.template cast_to<int32_t>().to_native());
  });
}

template <typename Tag, unsigned N>
__aie_inline inline aie::accum<Tag, N> getSums() {
  aie::accum<Tag, N> sums;
  unrolled<N / kCascadeLanes>([&](unsigned part) __aie_inline {
    const aie::vector<int32_t, kCascadeLanes> words = get_scd_v16int32();
    aie::accum<Tag, kCascadeLanes> lanes;
    lanes.from_vector(words.cast_to<CascadeLane<Tag>>());
    sums.insert(part, lanes);
  });
  return sums;
}

} // namespace aie_kernels
