// aie::vector, and the operands that can stand for one.
#pragma once

#include "types.hpp"

namespace aie {

template <typename T, unsigned Elems = native_vector_length_v<T>>
class vector;

namespace detail {

constexpr unsigned alignmentFor(unsigned bytes) {
  return bytes < kAccessBytes ? bytes : kAccessBytes;
}

/// The device ignores the low bits of such an address, and so reaches the wrong data.
template <unsigned Bytes>
void checkAligned(const void *address, const char *file, int line) {
  if (const unsigned excess = reinterpret_cast<uintptr_t>(address) % alignmentFor(Bytes))
    __tessera_fault("accesses a vector {0} bytes past a multiple of {1}, which reaches the wrong "
                    "data on the device; use aie::load_unaligned_v or aie::store_unaligned_v, or "
                    "declare the data alignas(aie::vector_decl_align)",
                    excess, alignmentFor(Bytes), file, line);
}

} // namespace detail

template <typename T, unsigned Elems>
class vector_elem_ref {
public:
  using value_type = T;

  vector_elem_ref(vector<T, Elems> &parent, unsigned index) : parent(parent), index(index) {}
  vector_elem_ref(const vector_elem_ref &) = default;

  T get() const { return parent.get(index); }
  operator T() const { return get(); }
  vector_elem_ref &operator=(T value) { return parent.set(value, index), *this; }
  vector_elem_ref &operator=(const vector_elem_ref &other) { return *this = other.get(); }

private:
  vector<T, Elems> &parent;
  unsigned index;
};

/// Lanes that the API leaves undefined are zero, so that runs repeat. Lane numbers wrap.
template <typename T, unsigned Elems>
class __attribute__((may_alias)) vector {
  static_assert(detail::Element<T>, "Tessera's aie::vector does not have this element type");
  static_assert(Elems > 1 && (Elems & (Elems - 1)) == 0, "a vector's size is a power of two");
  static constexpr unsigned kBytes = Elems * detail::type_bits_v<T> / 8;
  using Held = detail::Held<T>;
  using NativeLane = std::conditional_t<detail::FourBit<T>, Held, T>;

public:
  using value_type = T;
  using native_type = NativeLane __attribute__((vector_size(kBytes)));
  /// One host lane for each element.
  using Lanes = detail::Lanes<Held, Elems>;
  /// The elements as numbers that the host computes with.
  using Numbers = detail::Lanes<std::conditional_t<detail::Float<T>, float, Held>, Elems>;

  static constexpr unsigned size() { return Elems; }
  static constexpr unsigned bits() { return 8 * kBytes; }
  static constexpr unsigned bytes() { return kBytes; }
  static constexpr unsigned type_bits() { return detail::type_bits_v<T>; }
  static constexpr bool is_signed() { return detail::Float<T> || std::is_signed_v<Held>; }
  static constexpr bool is_floating_point() { return detail::Float<T>; }
  static constexpr bool is_integral() { return !detail::Float<T>; }
  static constexpr bool is_complex() { return false; }
  static constexpr bool is_real() { return true; }

  vector() = default;
  template <detail::HostVector Native>
    requires(sizeof(Native) == kBytes)
  vector(Native native) : stored(__builtin_bit_cast(Stored, native)) {}
  /// Sets the first elements.
  template <std::convertible_to<T>... Rest>
  explicit(sizeof...(Rest) == 0) vector(T first, Rest... rest)
      : vector(ofLanes(Lanes{detail::hold(first), detail::hold(static_cast<T>(rest))...})) {}

  native_type to_native() const { return __builtin_bit_cast(native_type, stored); }
  operator native_type() const { return to_native(); }

  T get(unsigned index) const { return detail::elementFrom<T>(lanes()[index % Elems]); }
  void set(T value, unsigned index) {
    detail::spend<1>();
    Lanes changed = lanes();
    changed[index % Elems] = detail::hold(value);
    *this = ofLanes(changed);
  }
  T operator[](unsigned index) const { return get(index); }
  vector_elem_ref<T, Elems> operator[](unsigned index) { return {*this, index}; }
  vector_elem_ref<T, Elems> elem_ref(unsigned index) { return {*this, index}; }

  /// Moves each element one lane up, and puts `value` first.
  vector &push(T value) {
    detail::spendOn<bits()>();
    constexpr auto kSource = [](unsigned i) { return i == 0 ? Elems : i - 1; };
    return *this = ofLanes(detail::pick<Elems, kSource>(lanes(), Lanes{detail::hold(value)}));
  }

  template <unsigned Part>
  vector<T, Part> extract(unsigned index) const {
    return detail::partOf<vector<T, Part>>(*this, index);
  }
  template <unsigned Part>
  vector &insert(unsigned index, const vector<T, Part> &part) {
    return *this = detail::withPart(*this, index, part);
  }
  template <detail::HostVector Native>
  vector &insert(unsigned index, Native part) {
    return *this = detail::withPart(*this, index, part);
  }
  template <unsigned Whole>
  vector<T, Whole> grow(unsigned index = 0) const {
    return detail::withPart(vector<T, Whole>(), index, *this);
  }
  template <unsigned Whole>
  vector<T, Whole> grow_replicate() const {
    return vector<T, Whole>::ofLanes(
        detail::pick<Whole, [](unsigned i) { return i % Elems; }>(lanes()));
  }
  template <typename To>
  vector<To, 8 * kBytes / detail::type_bits_v<To>> cast_to() const {
    return stored;
  }

  /// Doubles the width of each integer.
  template <typename To = void>
  auto unpack() const {
    static_assert(is_integral() && type_bits() < 32, "unpack takes integers of 4, 8 or 16 bits");
    using Signed = std::conditional_t<type_bits() == 4, int8,
                                      std::conditional_t<type_bits() == 8, int16, int32>>;
    using Wide = std::conditional_t<is_signed(), Signed, std::make_unsigned_t<Signed>>;
    using Result = vector<std::conditional_t<std::is_void_v<To>, Wide, To>, Elems>;
    detail::spendOn<Result::bits()>();
    return Result::ofLanes(detail::convert<typename Result::value_type>(lanes()));
  }
  /// Halves it, under the saturation mode.
  template <typename To = void>
  auto pack() const {
    static_assert(is_integral() && type_bits() > 4, "pack takes integers of 8, 16 or 32 bits");
    using Signed = std::conditional_t<type_bits() == 8, int4,
                                      std::conditional_t<type_bits() == 16, int8, int16>>;
    using Unsigned = std::conditional_t<type_bits() == 8, uint4,
                                        std::conditional_t<type_bits() == 16, uint8, uint16>>;
    using Narrow = std::conditional_t<std::is_void_v<To>,
                                      std::conditional_t<is_signed(), Signed, Unsigned>, To>;
    using Wide = std::conditional_t<type_bits() == 32, int64_t, int32_t>;
    detail::spendOn<bits()>();
    return vector<Narrow, Elems>::ofLanes(
        detail::saturate<detail::Held<Narrow>, detail::type_bits_v<Narrow>>(
            detail::convert<Wide>(lanes()), detail::saturation()));
  }

  template <aie_dm_resource = aie_dm_resource::none>
  void load(const T *from, const char *file = __builtin_FILE(), int line = __builtin_LINE()) {
    detail::spend<0, kAccesses>();
    detail::checkAligned<kBytes>(from, file, line);
    stored = detail::readBytes<Stored>(from);
  }
  template <aie_dm_resource = aie_dm_resource::none>
  void store(T *to, const char *file = __builtin_FILE(), int line = __builtin_LINE()) const {
    detail::spend<0, 0, kAccesses>();
    detail::checkAligned<kBytes>(to, file, line);
    detail::writeBytes(to, stored);
  }
  /// The second parameter is a promise about the alignment, which only makes the device faster.
  template <aie_dm_resource = aie_dm_resource::none>
  void load_unaligned(const T *from, unsigned = 1) {
    detail::spend<kAccesses, kAccesses + 1>();
    stored = detail::readBytes<Stored>(from);
  }
  template <aie_dm_resource = aie_dm_resource::none>
  void store_unaligned(T *to, unsigned = 1) const {
    detail::spend<2 * kAccesses, kAccesses + 1, kAccesses + 1>();
    detail::writeBytes(to, stored);
  }

  // The rest is for the API's own use.

  Lanes lanes() const {
    if constexpr (detail::FourBit<T>)
      return detail::pick<Elems, [](unsigned i) { return i / 2 + i % 2 * kBytes; }>(
          stored << 4 >> 4, stored >> 4);
    else
      return stored;
  }
  static vector ofLanes(Lanes lanes) {
    if constexpr (detail::FourBit<T>)
      return (detail::pick<kBytes, [](unsigned i) { return 2 * i; }>(lanes) & Held(0xF)) |
             detail::pick<kBytes, [](unsigned i) { return 2 * i + 1; }>(lanes) << 4;
    else
      return lanes;
  }
  Numbers numbers() const {
    if constexpr (std::is_same_v<T, bfloat16>)
      return detail::widenBfloat(stored);
    else
      return lanes();
  }
  /// Rounds to bfloat16 by the core's mode.
  static vector ofNumbers(Numbers numbers) {
    if constexpr (std::is_same_v<T, bfloat16>)
      return detail::narrowToBfloat(numbers);
    else
      return ofLanes(numbers);
  }

private:
  static constexpr unsigned kAccesses = detail::divideUp(kBytes, detail::kAccessBytes);
  using Stored = detail::Lanes<Held, kBytes / sizeof(Held)>;

  Stored stored __attribute__((packed, aligned(detail::alignmentFor(kBytes)))) = {};
};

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
concept Elem = detail::Number<X> || detail::kIsElementReference<X>;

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
concept Alike = (Vector<A> && (std::is_same_v<A, B> || Elem<B>)) || (Elem<A> && Vector<B>);
template <typename A, typename B>
using VectorAmong = std::conditional_t<Vector<A>, A, B>;

template <Vector V, Operand X>
V spread(const X &operand) {
  if constexpr (Vector<X>)
    return operand;
  else
    return V::ofLanes(splat<typename V::Lanes>(
        hold(static_cast<ElementOf<V>>(static_cast<ElementOf<X>>(operand)))));
}

} // namespace detail

template <detail::Element T, unsigned Elems = native_vector_length_v<T>>
vector<T, Elems> zeros() {
  return {};
}
template <detail::Element T, unsigned Elems = native_vector_length_v<T>>
vector<T, Elems> broadcast(const T &value) {
  detail::spend<1>();
  return detail::spread<vector<T, Elems>>(value);
}

template <typename To, Vector V>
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
