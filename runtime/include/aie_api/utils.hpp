// Printing, for a look inside a kernel.
#pragma once

#include "aie.hpp"

namespace aie {
namespace detail {

/// Prints a number times 2 to the `scale`, and then a space.
template <typename Number>
void printNumber(Number number, int scale) {
  if constexpr (Complex<Number>)
    scale == 0 ? printf("(%d %d) ", number.real, number.imag)
               : printf("(%f %f) ", ldexp(number.real, scale), ldexp(number.imag, scale));
  else if (Float<Number> || scale != 0)
    printf("%f ", ldexp(double(number), scale));
  else
    printf("%lld ", static_cast<long long>(number));
}

template <typename Printed>
void printLanes(const Printed &v, unsigned first, unsigned count, int scale = 0) {
  for (unsigned lane = first; lane < first + count; ++lane) {
    if constexpr (Vector<Printed>)
      printNumber(v.get(lane), scale);
    else
      printNumber(v.lanes()[lane], scale);
  }
}

} // namespace detail

template <typename Printed>
  requires(Vector<Printed> || Accum<Printed>)
void print(const Printed &v, bool newline = false, const char *prefix = nullptr) {
  fputs(prefix ? prefix : "", stdout);
  detail::printLanes(v, 0, Printed::size());
  fputs(newline ? "\n" : "", stdout);
}

template <unsigned Elems>
void print(const mask<Elems> &flags, bool newline = false, const char *prefix = nullptr) {
  print(vector<int32, Elems>(-detail::convert<int32>(flags.condition())), newline, prefix);
}

/// Prints each integer times 2 to the `scale`.
template <Vector Printed>
  requires(!Printed::is_floating_point())
void print_fixed(const Printed &v, int scale, bool newline = false, const char *prefix = nullptr) {
  fputs(prefix ? prefix : "", stdout);
  detail::printLanes(v, 0, Printed::size(), scale);
  fputs(newline ? "\n" : "", stdout);
}

/// Each row starts below the end of the prefix.
template <typename Printed>
  requires(Vector<Printed> || Accum<Printed>)
void print_matrix(const Printed &v, unsigned columns, const char *prefix = nullptr) {
  if (columns == 0 || Printed::size() % columns != 0)
    __tessera_fault("prints {0} elements in rows of {1}, which must divide them", Printed::size(),
                    columns, nullptr, 0);
  prefix = prefix ? prefix : "";
  for (unsigned first = 0; first < Printed::size(); first += columns) {
    printf("%*s", int(strlen(prefix)), first == 0 ? prefix : "");
    detail::printLanes(v, first, columns);
    fputs("\n", stdout);
  }
}

} // namespace aie
