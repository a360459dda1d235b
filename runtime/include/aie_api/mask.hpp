// aie::mask: one bit for each lane.
#pragma once

#include "types.hpp"

namespace aie {

template <unsigned Elems>
class mask {
  /// 0 or -1, as the host's comparisons give them.
  using Flags = detail::Lanes<int8_t, Elems>;

public:
  static constexpr unsigned size() { return Elems; }

  mask() = default;
  constexpr explicit mask(bool all) : flags(Flags{} - int8_t(all)) {}

  /// The first word holds the first lanes, from its lowest bit.
  template <typename... Words>
  static constexpr mask from_uint32(Words... words) {
    return ofWords<uint32_t>(words...);
  }
  template <typename... Words>
  static constexpr mask from_uint64(Words... words) {
    return ofWords<uint64_t>(words...);
  }
  template <unsigned Part, unsigned Count>
    requires(Part *Count == Elems)
  static mask from_masks(const mask<Part> (&parts)[Count]) {
    return detail::readBytes<mask>(parts);
  }
  template <unsigned Part, typename... Rest>
  static mask from_masks(const mask<Part> &first, const Rest &...rest) {
    const mask<Part> parts[] = {first, rest...};
    return from_masks(parts);
  }
  uint32_t to_uint32(unsigned word = 0) const { return wordAt<uint32_t>(word); }
  uint64_t to_uint64(unsigned word = 0) const { return wordAt<uint64_t>(word); }

  bool test(unsigned lane) const { return flags[lane % Elems] != 0; }
  void set(unsigned lane) { flags[lane % Elems] = -1; }
  void clear(unsigned lane) { flags[lane % Elems] = 0; }
  unsigned count() const { return -__builtin_reduce_add(detail::convert<int32_t>(flags)); }
  /// The number of clear lanes above the highest that is set.
  unsigned clz() const {
    return Elems - __builtin_reduce_max(detail::convert<int32_t>(flags) &
                                        (detail::laneNumbers<Elems>() + 1));
  }
  bool empty() const { return __builtin_reduce_or(flags) == 0; }
  bool full() const { return __builtin_reduce_and(flags) != 0; }

  template <unsigned Part>
  mask<Part> extract(unsigned index) const {
    return mask<Part>::of(detail::partOf<detail::Lanes<int8_t, Part>>(flags, index));
  }
  template <unsigned Part>
  mask<Part> get_submask(unsigned index) const {
    return extract<Part>(index);
  }
  template <unsigned Part>
  mask &insert(unsigned index, const mask<Part> &part) {
    return *this = of(detail::withPart(flags, index, part.condition()));
  }

  mask operator~() const { return of(~flags); }
  mask operator&(const mask &other) const { return of(flags & other.flags); }
  mask operator|(const mask &other) const { return of(flags | other.flags); }
  mask operator<<(unsigned lanes) const {
    return lanes >= Elems ? mask()
                          : of(detail::slice<Elems>(detail::join(Flags(), flags), Elems - lanes));
  }
  mask operator>>(unsigned lanes) const {
    return lanes >= Elems ? mask() : of(detail::slice<Elems>(detail::join(flags, Flags()), lanes));
  }
  mask &operator&=(const mask &other) { return *this = *this & other; }
  mask &operator|=(const mask &other) { return *this = *this | other; }
  mask &operator<<=(unsigned lanes) { return *this = *this << lanes; }
  mask &operator>>=(unsigned lanes) { return *this = *this >> lanes; }
  bool operator==(const mask &other) const { return of(flags ^ other.flags).empty(); }

  // The rest is for the API's own use.

  template <detail::HostVector Condition>
  static mask of(Condition condition) {
    mask result;
    result.flags = detail::convert<int8_t>(condition);
    return result;
  }
  Flags condition() const { return flags; }

private:
  template <typename Word>
  static constexpr unsigned kPerWord = Elems < 8 * sizeof(Word) ? Elems : 8 * sizeof(Word);

  template <typename Word, typename... Words>
  static constexpr mask ofWords(Words... words) {
    static_assert(sizeof...(Words) * kPerWord<Word> == Elems, "give one bit for each lane");
    if (std::is_constant_evaluated())
      return spelledOut<Word>({static_cast<Word>(words)...}, detail::IndicesBelow<Elems>());
    const detail::Lanes<int8_t, kPerWord<Word>> parts[] = {
        detail::conditionOf<kPerWord<Word>>(static_cast<Word>(words))...};
    return of(detail::readBytes<Flags>(parts));
  }
  template <typename Word, unsigned... Lane>
  static constexpr mask spelledOut(const Word (&words)[Elems / kPerWord<Word>],
                                   detail::Indices<unsigned, Lane...>) {
    mask result;
    result.flags = -Flags{int8_t(words[Lane / kPerWord<Word>] >> Lane % kPerWord<Word> & 1)...};
    return result;
  }
  template <typename Word>
  Word wordAt(unsigned word) const {
    return detail::bitsOf(detail::partOf<detail::Lanes<int8_t, kPerWord<Word>>>(flags, word));
  }

  Flags flags = {};
};

template <typename X>
concept Mask = std::is_same_v<X, mask<X::size()>>;

} // namespace aie
