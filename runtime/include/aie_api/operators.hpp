// Operators for the API's functions, for kernels that say `using namespace aie::operators`.
#pragma once

#include "arithmetic.hpp"
#include "compare.hpp"

namespace aie::operators {

#define TESSERA_OPERATOR(OPERATOR, FUNCTION)                                                       \
  template <typename A, typename B>                                                                \
  auto operator OPERATOR(const A &a, const B &b)->decltype(aie::FUNCTION(a, b)) {                  \
    return aie::FUNCTION(a, b);                                                                    \
  }
#define TESSERA_ASSIGNING(OPERATOR, FUNCTION)                                                      \
  TESSERA_OPERATOR(OPERATOR, FUNCTION)                                                             \
  template <typename A, typename B>                                                                \
  auto operator OPERATOR## = (A & a, const B &b)->decltype(a = aie::FUNCTION(a, b)) {              \
    return a = aie::FUNCTION(a, b);                                                                \
  }

// clang-format off
TESSERA_ASSIGNING(+, add) TESSERA_ASSIGNING(-, sub)
TESSERA_OPERATOR(&, bit_and) TESSERA_OPERATOR(|, bit_or) TESSERA_OPERATOR(^, bit_xor)
TESSERA_OPERATOR(<<, upshift) TESSERA_OPERATOR(>>, downshift)
TESSERA_OPERATOR(<, lt) TESSERA_OPERATOR(<=, le) TESSERA_OPERATOR(>, gt) TESSERA_OPERATOR(>=, ge)
TESSERA_OPERATOR(==, eq) TESSERA_OPERATOR(!=, neq)
#undef TESSERA_ASSIGNING
#undef TESSERA_OPERATOR

template <typename X> requires(RealVector<X> || Accum<X>)
X operator-(const X &x) { return aie::neg(x); }
template <RealVector V>
V operator~(const V &v) { return aie::bit_not(v); }
// clang-format on

} // namespace aie::operators
