#include <aie_api/aie.hpp>

extern "C" void copy(const int32 *__restrict from, int32 *__restrict to) {
  for (unsigned i = 0; i < 1024; i += 16)
    aie::store_v(to + i, aie::load_v<16>(from + i));
}
