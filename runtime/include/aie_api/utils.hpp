// Printing, for a look inside a kernel.
#pragma once

#include "aie.hpp"

namespace aie {

template <Vector V>
void print(const V &v, bool newline = false, const char *prefix = nullptr) {
  fputs(prefix ? prefix : "", stdout);
  for (unsigned lane = 0; lane < V::size(); ++lane) {
    if constexpr (V::is_floating_point())
      printf("%f ", v.numbers()[lane]);
    else
      printf("%lld ", static_cast<long long>(v.numbers()[lane]));
  }
  fputs(newline ? "\n" : "", stdout);
}

} // namespace aie
