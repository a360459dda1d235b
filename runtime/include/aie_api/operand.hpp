// What can stand for a vector in an operation, and the functions that make vectors.
#pragma once

#include "vector.hpp"

namespace aie {
namespace detail {

template <typename X>
constexpr bool kIsVector = false;
template <typename T, unsigned N>
constexpr bool kIsVector<vector<T, N>> = true;
template <typename X>
constexpr bool kIsElementReference = false;
template <typename T, unsigned N>
constexpr bool kIsElementReference<vector_elem_ref<T, N>> = true;

} // namespace detail

template <typename X>
concept Vector = detail::kIsVector<X>;
template <typename X>
concept Elem = ElemBaseType<X> || detail::kIsElementReference<X>;
template <typename X>
concept ComplexVector = Vector<X> && detail::Complex<typename X::value_type>;
template <typename X>
concept RealVector = Vector<X> && !detail::Complex<typename X::value_type>;
template <typename X>
concept ComplexElem = detail::Complex<X> ||
                      (detail::kIsElementReference<X> && detail::Complex<typename X::value_type>);
template <typename X>
concept RealElem = Elem<X> && !ComplexElem<X>;

namespace detail {

/// A single element stands for a vector with that value in every lane.
template <typename X>
concept Operand = Vector<X> || Elem<X>;

template <typename X>
struct ElementType {
  using Type = X;
};
template <typename X>
  requires requires { typename X::value_type; }
struct ElementType<X> {
  using Type = typename X::value_type;
};
template <typename X>
using ElementOf = typename ElementType<X>::Type;

/// Two vectors of one type, or a vector and an element.
template <typename A, typename B>
concept Alike = (RealVector<A> && (std::is_same_v<A, B> || Elem<B>)) || (Elem<A> && RealVector<B>);
template <typename A, typename B>
using VectorAmong = std::conditional_t<Elem<A>, B, A>;

/// Clang names the kernel's line in a failed assertion only if no function with a declared result
/// lies between that and one with a deduced result. So the helpers that assert deduce theirs.
template <Vector V, Operand X>
auto spread(const X &operand) {
  static_assert(std::is_same_v<ElementOf<X>, ElementOf<V>>,
                "a scalar must have the type of the vector's elements; cast it, as in int16(1)");
  if constexpr (Vector<X>)
    return operand;
  else
    return V::ofLanes(splat<typename V::Lanes>(hold(static_cast<ElementOf<V>>(operand))));
}

template <typename X>
concept Scalar = Number<X> || kIsElementReference<X>;
template <typename X>
concept BfloatReference = kIsElementReference<X> && std::is_same_v<ElementOf<X>, bfloat16>;

} // namespace detail

// The language's own operators take a reference to any other element, but are ambiguous for these.
#define TESSERA_OPERATOR(OPERATOR)                                                                 \
  template <detail::Scalar A, detail::Scalar B>                                                    \
    requires(detail::BfloatReference<A> || detail::BfloatReference<B>)                             \
  auto operator OPERATOR(const A &a, const B &b) {                                                 \
    return detail::ElementOf<A>(a) OPERATOR detail::ElementOf<B>(b);                               \
  }
#define TESSERA_ASSIGNING(OPERATOR)                                                                \
  TESSERA_OPERATOR(OPERATOR)                                                                       \
  template <detail::Number A, detail::BfloatReference B>                                           \
  A &operator OPERATOR## = (A & a, const B &b) {                                                   \
    return a OPERATOR## = b.get();                                                                 \
  }
// clang-format off
TESSERA_ASSIGNING(+) TESSERA_ASSIGNING(-) TESSERA_ASSIGNING(*) TESSERA_ASSIGNING(/)
TESSERA_OPERATOR(==) TESSERA_OPERATOR(!=) TESSERA_OPERATOR(<) TESSERA_OPERATOR(<=)
TESSERA_OPERATOR(>) TESSERA_OPERATOR(>=)
#undef TESSERA_ASSIGNING
#undef TESSERA_OPERATOR
template <detail::BfloatReference X>
bfloat16 operator-(const X &x) { return -x.get(); }
// clang-format on

template <ElemBaseType T, unsigned Elems = native_vector_length_v<T>>
vector<T, Elems> zeros() {
  return {};
}
template <ElemBaseType T, unsigned Elems = native_vector_length_v<T>>
vector<T, Elems> broadcast(const T &value) {
  detail::spend<1>();
  return detail::spread<vector<T, Elems>>(value);
}
template <typename X, unsigned Elems = native_vector_length_v<typename X::value_type>>
  requires detail::kIsElementReference<X>
auto broadcast(const X &element) {
  return broadcast<typename X::value_type, Elems>(element.get());
}
/// Repeats group number `index` of so many elements.
template <unsigned Count, typename T, unsigned Elems = native_vector_length_v<T>, unsigned Source>
  requires(Elems % Count == 0)
vector<T, Elems> broadcast_vector(const vector<T, Source> &v, unsigned index) {
  detail::spend<1>();
  const auto group = detail::partOf<detail::Lanes<detail::Held<T>, Count>>(v.lanes(), index);
  return vector<T, Elems>::ofLanes(
      detail::pick<Elems, [](unsigned i) { return i % Count; }>(group));
}
/// Repeats the values in turn.
template <detail::Element T, unsigned Elems = native_vector_length_v<T>, unsigned Count>
  requires(Elems % Count == 0)
vector<T, Elems> broadcast(const T (&values)[Count]) {
  detail::spend<1>();
  typename vector<T, Elems>::Lanes lanes;
  for (unsigned lane = 0; lane < Elems; ++lane)
    lanes[lane] = detail::hold(values[lane % Count]);
  return vector<T, Elems>::ofLanes(lanes);
}

template <ElemBaseType To, Vector V>
auto vector_cast(const V &v) {
  return v.template cast_to<To>();
}
template <typename To = void, Vector V>
auto unpack(const V &v) {
  return v.template unpack<To>();
}
template <typename To = void, Vector V>
auto pack(const V &v) {
  return v.template pack<To>();
}

} // namespace aie
