// What surrounds each kernel of the library.
#pragma once

#include <aie_api/aie.hpp>

#include <stdint.h>
#include <type_traits>

namespace aie_kernels {

using Rounding = aie::rounding_mode;
using Saturation = aie::saturation_mode;

/// Sets the core's modes until the end of the scope. So a result does not depend on the kernels
/// that ran before, nor changes those that follow.
class Modes {
public:
  explicit Modes(Rounding rounding = Rounding::conv_even, Saturation saturation = Saturation::none)
      : roundingBefore(aie::swap_rounding(rounding)),
        saturationBefore(aie::swap_saturation(saturation)) {}
  Modes(const Modes &) = delete;
  Modes &operator=(const Modes &) = delete;
  ~Modes() {
    aie::set_rounding(roundingBefore);
    aie::set_saturation(saturationBefore);
  }

private:
  Rounding roundingBefore;
  Saturation saturationBefore;
};

/// Also marks the scope in a trace.
class Call : Modes {
public:
  template <typename... Chosen>
  explicit Call(Chosen... modes) : Modes(modes...) {
    event0();
  }
  ~Call() { event1(); }
};

} // namespace aie_kernels
