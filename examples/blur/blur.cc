#include <cstdint>

constexpr int kWidth = 32;

extern "C" void sum_across(const int32_t *in, int32_t *out) {
  for (int i = 0; i < kWidth; ++i)
    out[i] = in[i] + in[i + 1] + in[i + 2];
}

extern "C" void sum_down(const int32_t *above, const int32_t *middle, const int32_t *below,
                         int32_t *out) {
  for (int i = 0; i < kWidth; ++i)
    out[i] = above[i] + middle[i] + below[i];
}
