// aie::vector, and references to its elements.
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

/// The device leaves out the steps that the promised alignment would make needless.
inline void checkPromise(const void *address, unsigned bytes, const char *file, int line) {
  if (bytes > 1 && reinterpret_cast<uintptr_t>(address) % alignmentFor(bytes) != 0)
    __tessera_fault("promises that an unaligned access lies at a multiple of {0} bytes, but it "
                    "lies {1} past one; give a smaller number of aligned elements",
                    alignmentFor(bytes), reinterpret_cast<uintptr_t>(address) % alignmentFor(bytes),
                    file, line);
}

/// Part `index` of the value if the result is smaller, else the value as that part of the result.
template <typename Result, typename Value>
Result resized(const Value &value, unsigned index) {
  if constexpr (sizeof(Result) < sizeof(Value))
    return partOf<Result>(value, index);
  else
    return withPart(Result(), index, value);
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
  static_assert(ElemBaseType<T>, "Tessera's aie::vector does not have this element type");
  static_assert(Elems > 1 && (Elems & (Elems - 1)) == 0, "a vector's size is a power of two");
  static constexpr unsigned kBytes = Elems * detail::type_bits_v<T> / 8;
  static_assert(kBytes >= 16, "a vector has at least 128 bits");
  using Held = detail::Held<T>;

public:
  using value_type = T;
  using native_type = detail::Lanes<detail::NativeLane<T>, kBytes / sizeof(Held)>;
  /// One host lane for each element.
  using Lanes = detail::Lanes<Held, Elems>;
  /// The elements as numbers that the host computes with.
  using Numbers = detail::Lanes<std::conditional_t<detail::Float<T>, float, Held>, Elems>;

  static constexpr unsigned size() { return Elems; }
  static constexpr unsigned bits() { return 8 * kBytes; }
  static constexpr unsigned bytes() { return kBytes; }
  static constexpr unsigned type_bits() { return detail::type_bits_v<T>; }
  static constexpr bool is_signed() {
    return detail::Float<T> || is_complex() || std::is_signed_v<Held>;
  }
  static constexpr bool is_floating_point() { return detail::Float<T>; }
  static constexpr bool is_integral() { return !detail::Float<T>; }
  static constexpr bool is_complex() { return detail::Complex<T>; }
  static constexpr bool is_real() { return !is_complex(); }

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
  T elem_ref(unsigned index) const { return get(index); }
  T elem_const_ref(unsigned index) const { return get(index); }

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
    static_assert(std::is_same_v<detail::LaneOf<Native>, detail::NativeLane<T>>,
                  "the part has another type of element than the vector");
    return *this = detail::withPart(*this, index, part);
  }
  template <unsigned Whole>
  vector<T, Whole> grow(unsigned index = 0) const {
    return detail::withPart(vector<T, Whole>(), index, *this);
  }
  template <unsigned Size>
  vector<T, Size> grow_extract(unsigned index = 0) const {
    return detail::resized<vector<T, Size>>(*this, index);
  }
  template <unsigned Part>
  auto split() const {
    return __builtin_bit_cast(std::array<vector<T, Part>, Elems / Part>, *this);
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
    return unpack_sign<To>(is_signed());
  }
  template <typename To = void>
  auto unpack_sign(bool isSigned) const {
    static_assert(is_integral() && type_bits() < 32, "unpack takes integers of 4, 8 or 16 bits");
    using Wide = Resized<To, 2 * type_bits()>;
    static_assert(detail::type_bits_v<Wide> > type_bits(), "unpack gives wider integers");
    // No instruction widens 16 bits, and the stand-in extends a sign only between signed types.
    if constexpr (type_bits() == 16)
      isSigned &= is_signed() && std::is_signed_v<Wide>;
    detail::spendOn<vector<Wide, Elems>::bits()>();
    return vector<Wide, Elems>::ofLanes(detail::convert<Wide>(
        detail::widenAs<std::make_signed_t<Wide>, type_bits()>(lanes(), isSigned)));
  }
  /// Halves it, under the saturation mode. The instruction, which makes bytes and their halves,
  /// keeps the source's sign. Other widths go through an acc32, and take the result's.
  template <typename To = void>
  auto pack() const {
    static_assert(is_integral() && is_real() && type_bits() > 4,
                  "pack takes integers of 8, 16 or 32 bits");
    using Narrow = Resized<To, type_bits() / 2>;
    constexpr unsigned kBits = detail::type_bits_v<Narrow>;
    static_assert(kBits < type_bits(), "pack gives narrower integers");
    using Range =
        std::conditional_t<kBits <= 8 && 2 * kBits == type_bits(), Resized<void, kBits>, Narrow>;
    detail::spendOn<bits()>();
    return vector<Range, Elems>::ofLanes(
               detail::saturate<detail::Held<Range>, kBits>(detail::convert<int32_t>(lanes()),
                                                            detail::saturation()))
        .template cast_to<Narrow>();
  }
  template <typename To = void>
  auto pack_sign(bool isSigned) const {
    static_assert(is_integral() && (type_bits() == 8 || type_bits() == 16),
                  "pack_sign takes integers of 8 or 16 bits");
    using Narrow = Resized<To, type_bits() / 2>;
    static_assert(2 * detail::type_bits_v<Narrow> == type_bits(), "pack_sign halves the width");
    return isSigned ? cast_to<detail::Integer<type_bits(), true>>().template pack<Narrow>()
                    : cast_to<detail::Integer<type_bits(), false>>().template pack<Narrow>();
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
  /// `alignedElems` promises that the address is a multiple of so many elements.
  template <aie_dm_resource = aie_dm_resource::none>
  void load_unaligned(const T *from, unsigned alignedElems = 1, const char *file = __builtin_FILE(),
                      int line = __builtin_LINE()) {
    detail::spend<kAccesses, kAccesses + 1>();
    detail::checkPromise(from, promisedBytes(alignedElems), file, line);
    stored = detail::readBytes<Stored>(from);
  }
  template <aie_dm_resource = aie_dm_resource::none>
  void store_unaligned(T *to, unsigned alignedElems = 1, const char *file = __builtin_FILE(),
                       int line = __builtin_LINE()) const {
    detail::spend<2 * kAccesses, kAccesses + 1, kAccesses + 1>();
    detail::checkPromise(to, promisedBytes(alignedElems), file, line);
    detail::writeBytes(to, stored);
  }

  // The rest is for the API's own use.

  Lanes lanes() const {
    if constexpr (detail::FourBit<T>)
      return detail::splitNibbles(stored);
    else
      return stored;
  }
  static vector ofLanes(Lanes lanes) {
    if constexpr (detail::FourBit<T>)
      return detail::joinNibbles(lanes);
    else
      return lanes;
  }
  Numbers numbers() const {
    static_assert(is_real(), "Tessera does not have this operation for complex numbers");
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
  /// A promise of single elements, or of more than the vector, gains the device nothing.
  static unsigned promisedBytes(unsigned elems) {
    return elems == 1 ? 1 : (elems < Elems ? elems : Elems) * type_bits() / 8;
  }
  /// `To`, or by default the integer of so many bits with this one's sign.
  template <typename To, unsigned Bits>
  using Resized = std::conditional_t<std::is_void_v<To>, detail::Integer<Bits, is_signed()>, To>;
  using Stored = detail::Lanes<Held, kBytes / sizeof(Held)>;

  Stored stored __attribute__((packed, aligned(detail::alignmentFor(kBytes)))) = {};
};

template <detail::HostVector Native, typename T = detail::ElementIn<detail::LaneOf<Native>>>
vector(Native) -> vector<T, 8 * sizeof(Native) / detail::type_bits_v<T>>;

namespace detail {

/// The element that a vector's lane would make of the number.
template <typename T, typename Number>
T elementNear(Number number) {
  using Smallest = vector<T, 128 / type_bits_v<T>>;
  return Smallest::ofNumbers(splat<typename Smallest::Numbers>(number)).get(0);
}

} // namespace detail

/// The alignment in bytes that a load or store of such a vector needs.
template <typename T, unsigned Elems>
constexpr unsigned vector_ldst_align_v = detail::alignmentFor(vector<T, Elems>::bytes());

} // namespace aie
