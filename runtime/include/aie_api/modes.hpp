// The rounding and saturation modes. A core keeps them until it is reset.
#pragma once

#include "types.hpp"

namespace aie {

enum class rounding_mode : unsigned {
  floor = rnd_floor,
  ceil = rnd_ceil,
  symmetric_floor = rnd_sym_floor,
  symmetric_ceil = rnd_sym_ceil,
  negative_inf = rnd_neg_inf,
  positive_inf = rnd_pos_inf,
  symmetric_zero = rnd_sym_zero,
  symmetric_inf = rnd_sym_inf,
  conv_even = rnd_conv_even,
  conv_odd = rnd_conv_odd,
};

enum class saturation_mode : unsigned {
  none = detail::kWrap,
  saturate = detail::kSaturate,
  /// The older name.
  truncate = saturate,
  symmetric = detail::kSymmetric,
};

inline rounding_mode get_rounding() { return rounding_mode(detail::rounding()); }
inline void set_rounding(rounding_mode mode) { detail::setRounding(unsigned(mode)); }
inline rounding_mode swap_rounding(rounding_mode mode) {
  const rounding_mode before = get_rounding();
  set_rounding(mode);
  return before;
}

inline saturation_mode get_saturation() { return saturation_mode(detail::saturation()); }
inline void set_saturation(saturation_mode mode) { detail::setSaturation(unsigned(mode)); }
inline saturation_mode swap_saturation(saturation_mode mode) {
  const saturation_mode before = get_saturation();
  set_saturation(mode);
  return before;
}

/// Sets a mode until the end of the scope.
template <detail::OneOf<rounding_mode, saturation_mode> Mode>
class scoped_mode {
public:
  explicit scoped_mode(Mode mode) : before(swap(mode)) {}
  scoped_mode(const scoped_mode &) = delete;
  scoped_mode &operator=(const scoped_mode &) = delete;
  ~scoped_mode() { swap(before); }

private:
  static rounding_mode swap(rounding_mode mode) { return swap_rounding(mode); }
  static saturation_mode swap(saturation_mode mode) { return swap_saturation(mode); }

  Mode before;
};

struct tile_id {
  uint16_t row, col;
};

/// The core's place, and the older way to its modes.
struct tile {
  static tile current() { return {}; }
  tile_id global_id() const { return {uint16_t(get_coreid()), uint16_t(get_coreid() >> 16)}; }
  /// Counts rows from the first core's. Unless told, the API takes an AIE2 for one with two rows of
  /// memory tiles, which an NPU does not have.
  tile_id id() const {
#if defined(__AIE_DEVICE_MEM_TILE_ROWS__) && defined(__AIE_DEVICE_SHIM_ROWS__)
    constexpr int kFirstRow = __AIE_DEVICE_MEM_TILE_ROWS__ + __AIE_DEVICE_SHIM_ROWS__;
#else
    constexpr int kFirstRow = __AIE_ARCH__ == 21 ? 2 : 3;
#endif
    return {uint16_t(global_id().row - kFirstRow), global_id().col};
  }
  rounding_mode get_rounding() const { return aie::get_rounding(); }
  void set_rounding(rounding_mode mode) const { aie::set_rounding(mode); }
  saturation_mode get_saturation() const { return aie::get_saturation(); }
  void set_saturation(saturation_mode mode) const { aie::set_saturation(mode); }
};

} // namespace aie
