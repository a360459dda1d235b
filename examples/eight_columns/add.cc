#include <cstdint>

extern "C" void add(const int32_t *in, int32_t *out, int32_t amount) {
  for (int i = 0; i < 128; ++i)
    out[i] = in[i] + amount;
}
