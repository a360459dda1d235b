// Printing, for a look inside a kernel.
#pragma once

#include "aie.hpp"

namespace aie {

template <typename Printed>
  requires(RealVector<Printed> || Accum<Printed>)
void print(const Printed &v, bool newline = false, const char *prefix = nullptr) {
  fputs(prefix ? prefix : "", stdout);
  const auto numbers = [&] {
    if constexpr (RealVector<Printed>)
      return v.numbers();
    else
      return v.lanes();
  }();
  for (unsigned lane = 0; lane < Printed::size(); ++lane) {
    if constexpr (Printed::is_floating_point())
      printf("%f ", numbers[lane]);
    else
      printf("%lld ", static_cast<long long>(numbers[lane]));
  }
  fputs(newline ? "\n" : "", stdout);
}

template <unsigned Elems>
void print(const mask<Elems> &flags, bool newline = false, const char *prefix = nullptr) {
  print(vector<int32, Elems>(-detail::convert<int32>(flags.condition())), newline, prefix);
}

} // namespace aie
