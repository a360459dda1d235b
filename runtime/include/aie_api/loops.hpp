// Loops whose body is a function. It may take the index, or nothing.
#pragma once

#include "types.hpp"

// These are outside namespace `aie`, where the cost model would count the body only once.
namespace tessera_loops {

/// How the device's compiler should schedule a loop, which changes no result.
struct loop_options {
  unsigned peel_front = 0;
  unsigned peel_back = 0;
  int preamble_offset = 0;
};

template <typename Body, typename Index>
__aie_inline constexpr void callBody(Body &body, Index index) {
  if constexpr (requires { body(index); })
    body(index);
  else
    body();
}

/// Each index has its own type, so that the body can use it as a template argument.
template <typename T, T Start, T End, T Step = 1, typename Body>
__aie_inline constexpr void unroll_for(Body &&body) {
  static_assert(Step != 0, "unroll_for needs a step other than 0");
  constexpr long long kSpan = static_cast<long long>(End) - Start + Step + (Step > 0 ? -1 : 1);
  constexpr long long kCount = kSpan / Step > 0 ? kSpan / Step : 0;
  [&]<long long... I>(std::integer_sequence<long long, I...>) __aie_inline {
    (callBody(body, std::integral_constant<T, T(Start + I * Step)>()), ...);
  }(std::make_integer_sequence<long long, kCount>());
}

template <unsigned Times, typename Body>
__aie_inline constexpr void unroll_times(Body &&body) {
  unroll_for<unsigned, 0, Times>(body);
}

/// The device's compiler counts on at least `MinIterations`.
template <unsigned MinIterations, loop_options = loop_options{}, typename Body>
__aie_inline void pipelined_loop(unsigned count, Body &&body, const char *file = __builtin_FILE(),
                                 int line = __builtin_LINE()) {
  if (count < MinIterations)
    __tessera_fault("runs a pipelined loop {0} times, but promises at least {1}", count,
                    MinIterations, file, line);
  for (unsigned index = 0; index < count; ++index)
    callBody(body, index);
}

} // namespace tessera_loops

namespace aie {

using tessera_loops::loop_options;
using LoopOptions = loop_options;
using tessera_loops::pipelined_loop;
using tessera_loops::unroll_for;
using tessera_loops::unroll_times;

} // namespace aie
