// RGBA pixels, a word each.
#pragma once

#include "vectors.h"

namespace aie_kernels {

constexpr unsigned kLinePixels = 32;

using Channel = aie::vector<int16_t, kLinePixels>;

/// Stores the byte that `function` makes of each pixel's red, green and blue.
template <typename Function>
__aie_inline inline void mapColours(int count, uint8_t *out, Function function,
                                    const uint8_t *rgba) {
  const auto ofPixels = [&](const aie::vector<uint32_t, kLinePixels> &pixels) __aie_inline {
    const auto bytes = pixels.cast_to<uint8_t>();
    const auto redAndBlue = aie::filter_even(bytes), greenAndAlpha = aie::filter_odd(bytes);
    return function(aie::filter_even(redAndBlue).unpack().cast_to<int16_t>(),
                    aie::filter_even(greenAndAlpha).unpack().cast_to<int16_t>(),
                    aie::filter_odd(redAndBlue).unpack().cast_to<int16_t>());
  };
  mapVectors<kLinePixels>(count, out, ofPixels, reinterpret_cast<const uint32_t *>(rgba));
}

} // namespace aie_kernels
