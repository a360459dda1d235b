#include <cstdint>

extern "C" void square(const int32_t *x, int32_t *y) {
  for (int i = 0; i < 64; ++i)
    y[i] = x[i] * x[i];
}
