#include <cstdint>

extern "C" void scale(const int32_t *x, int32_t *y, int32_t factor) {
  for (int i = 0; i < 256; ++i)
    y[i] = factor * x[i];
}
