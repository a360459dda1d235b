// Makes the call that an arena describes. rig.py defines CASES.
namespace {

constexpr int kArenaWords = 5120, kModesWord = 31;

/// An argument of any type.
struct Word {
  int32_t *arena;
  int index;

  template <typename T>
  operator T() const {
    if constexpr (std::is_pointer_v<T>)
      return reinterpret_cast<T>(reinterpret_cast<char *>(arena) + arena[index]);
    else if constexpr (std::is_integral_v<T>)
      return T(arena[index]);
    else
      return T(__builtin_bit_cast(float, arena[index]));
  }
};

} // namespace

extern "C" void dispatch(const int32_t *in, int32_t *arena) {
  __builtin_memcpy(arena, in, 4 * kArenaWords);
  // No kernel wants these modes, and each must put them back.
  aie::set_rounding(aie::rounding_mode::ceil);
  aie::set_saturation(aie::saturation_mode::symmetric);
  switch (arena[0]) { CASES }
  arena[kModesWord] = aie::get_rounding() != aie::rounding_mode::ceil ||
                      aie::get_saturation() != aie::saturation_mode::symmetric;
}
