// Printing, for a look inside a kernel.
#pragma once

#include "aie.hpp"

namespace aie {

template <Vector Printed>
void print(const Printed &v, bool newline = false, const char *prefix = nullptr) {
  fputs(prefix ? prefix : "", stdout);
  for (unsigned lane = 0; lane < Printed::size(); ++lane) {
    if constexpr (Printed::is_floating_point())
      printf("%f ", v.numbers()[lane]);
    else
      printf("%lld ", static_cast<long long>(v.numbers()[lane]));
  }
  fputs(newline ? "\n" : "", stdout);
}

} // namespace aie
