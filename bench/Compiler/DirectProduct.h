#pragma once

#include <cstdint>

namespace tessera::bench {

/// What the kernel of examples/matmul_int16 computes, on the same tiles, written for the host.
/// Without AVX2 it is a plain loop, and hasDirectSimd() is false.
void multiplyDirectly(const int16_t *a, const int16_t *b, int32_t *c);
bool hasDirectSimd();

} // namespace tessera::bench
