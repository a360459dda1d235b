// Loops whose body is a function. It may take the index, or nothing.
#pragma once

#include "types.hpp"

// These are outside namespace `aie`, where the cost model would count the body only once.
namespace tessera_loops {

/// How the device's compiler should schedule a loop.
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

template <typename T, T StartY, T EndY, T StepY, T StartX, T EndX, T StepX, typename Body>
__aie_inline constexpr void unroll_for_2d(Body &&body) {
  unroll_for<T, StartY, EndY, StepY>([&](auto y) __aie_inline {
    unroll_for<T, StartX, EndX, StepX>([&](auto x) __aie_inline { body(y, x); });
  });
}

template <unsigned TimesY, unsigned TimesX, typename Body>
__aie_inline constexpr void unroll_times_2d(Body &&body) {
  unroll_for_2d<unsigned, 0, TimesY, 1, 0, TimesX, 1>(body);
}

enum class Place { Front, Loop, Back };

/// An index whose type says whether its turn is peeled off, and how far from that end it is.
template <Place Where, unsigned Distance = 0>
struct PeeledIndex {
  unsigned index;

  static constexpr bool in_front() { return Where == Place::Front; }
  static constexpr bool in_loop() { return Where == Place::Loop; }
  static constexpr bool in_back() { return Where == Place::Back; }
  static constexpr bool first_iter() { return in_front() && Distance == 0; }
  static constexpr bool last_iter() { return in_back() && Distance == 0; }
  __aie_inline constexpr operator int() const { return in_front() ? Distance : index; }
};

template <loop_options Options, typename Body>
__aie_inline void takeTurn(Body &body, unsigned index, unsigned count) {
  unroll_times<Options.peel_front>([&](auto distance) __aie_inline {
    if (index == distance)
      callBody(body, PeeledIndex<Place::Front, distance>{index});
  });
  if (index >= Options.peel_front && (Options.peel_back == 0 || index < count - Options.peel_back))
    callBody(body, PeeledIndex<Place::Loop>{index});
  unroll_times<Options.peel_back>([&](auto distance) __aie_inline {
    if (index == count - 1 - distance)
      callBody(body, PeeledIndex<Place::Back, distance>{index});
  });
}

/// The device's compiler counts on at least `MinIterations`.
template <unsigned MinIterations, loop_options Options>
__aie_inline void checkCount(unsigned count, const char *file, int line) {
  static_assert(Options.peel_front + Options.peel_back <= MinIterations,
                "a loop peels off more turns than it promises to take");
  if (count < MinIterations)
    __tessera_fault("runs a pipelined loop {0} times, but promises at least {1}", count,
                    MinIterations, file, line);
}

/// A loop that promises only one turn peels none off.
template <unsigned MinIterations, loop_options Options = loop_options{}, typename Body>
__aie_inline void pipelined_loop(unsigned count, Body &&body, const char *file = __builtin_FILE(),
                                 int line = __builtin_LINE()) {
  checkCount<MinIterations, Options>(count, file, line);
  for (unsigned index = 0; index < count; ++index)
    takeTurn<(MinIterations > 1 ? Options : loop_options{})>(body, index, count);
}
template <unsigned MinIterations, loop_options Options = loop_options{}, typename Body>
__aie_inline void peeled_loop(unsigned count, Body &&body, const char *file = __builtin_FILE(),
                              int line = __builtin_LINE()) {
  pipelined_loop<MinIterations, Options>(count, body, file, line);
}

/// The two bodies take turns. The one that peels more off its front runs ahead by the difference.
template <unsigned MinIterations, loop_options First = loop_options{},
          loop_options Second = loop_options{}, typename FirstBody, typename SecondBody>
__aie_inline void pipelined_loops(unsigned count, FirstBody &&first, SecondBody &&second,
                                  const char *file = __builtin_FILE(),
                                  int line = __builtin_LINE()) {
  static_assert(First.peel_front + First.peel_back == Second.peel_front + Second.peel_back,
                "both bodies peel off the same number of turns");
  checkCount<MinIterations, First>(count, file, line);
  constexpr int kLead = int(First.peel_front) - int(Second.peel_front);
  constexpr unsigned kFirstWaits = kLead < 0 ? -kLead : 0, kSecondWaits = kLead > 0 ? kLead : 0;
  for (unsigned turn = 0; turn < count + kFirstWaits + kSecondWaits; ++turn) {
    if (turn - kFirstWaits < count)
      takeTurn<First>(first, turn - kFirstWaits, count);
    if (turn - kSecondWaits < count)
      takeTurn<Second>(second, turn - kSecondWaits, count);
  }
}

} // namespace tessera_loops

namespace aie {

using tessera_loops::loop_options;
using LoopOptions = loop_options;
using tessera_loops::peeled_loop;
using tessera_loops::pipelined_loop;
using tessera_loops::pipelined_loops;
using tessera_loops::unroll_for;
using tessera_loops::unroll_for_2d;
using tessera_loops::unroll_times;
using tessera_loops::unroll_times_2d;

} // namespace aie
