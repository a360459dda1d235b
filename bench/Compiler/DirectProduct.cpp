#include "DirectProduct.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace tessera::bench {
namespace {

// Tiles of A are 4 x 4, those of B 4 x 8, and those of C 4 x 8.
constexpr int kTileRows = 16, kSteps = 16, kTileColumns = 8;

void multiplyPlainly(const int16_t *a, const int16_t *b, int32_t *c) {
  for (int tile = 0; tile < kTileRows * kTileColumns; ++tile)
    for (int k = 0; k < 4 * kSteps; ++k)
      for (int i = 0; i < 32; ++i)
        c[32 * tile + i] += static_cast<uint32_t>(
            a[16 * (tile / kTileColumns * kSteps + k / 4) + i / 8 * 4 + k % 4] *
            b[32 * (k / 4 * kTileColumns + tile % kTileColumns) + k % 4 * 8 + i % 8]);
}

#ifdef __x86_64__
/// Keeps eight rows of sums in registers, and makes 16 products with each instruction.
__attribute__((target("avx2"))) void
multiplyWithAvx2(const int16_t *__restrict a, const int16_t *__restrict b, int32_t *__restrict c) {
  for (int row = 0; row < kTileRows; row += 2) {
    for (int column = 0; column < kTileColumns; ++column) {
      auto *out = reinterpret_cast<__m256i_u *>(c + 32 * (row * kTileColumns + column));
      __m256i sums[8];
#pragma unroll
      for (int i = 0; i < 8; ++i)
        sums[i] = _mm256_loadu_si256(out + i / 4 * 4 * kTileColumns + i % 4);
#pragma nounroll
      for (int step = 0; step < kSteps; ++step)
#pragma unroll
        for (int pair = 0; pair < 2; ++pair) {
          const auto *rows =
              reinterpret_cast<const __m128i_u *>(b + 32 * (step * kTileColumns + column)) +
              pair * 2;
          const __m128i upper = _mm_loadu_si128(rows), lower = _mm_loadu_si128(rows + 1);
          const __m256i right =
              _mm256_set_m128i(_mm_unpackhi_epi16(upper, lower), _mm_unpacklo_epi16(upper, lower));
          const int16_t *left = a + 16 * (row * kSteps + step) + pair * 2;
#pragma unroll
          for (int i = 0; i < 8; ++i) {
            const __m256i factors =
                _mm256_broadcastd_epi32(_mm_loadu_si32(left + i / 4 * 16 * kSteps + i % 4 * 4));
            sums[i] = _mm256_add_epi32(sums[i], _mm256_madd_epi16(factors, right));
          }
        }
#pragma unroll
      for (int i = 0; i < 8; ++i)
        _mm256_storeu_si256(out + i / 4 * 4 * kTileColumns + i % 4, sums[i]);
    }
  }
}
#endif

} // namespace

bool hasDirectSimd() {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx2");
#else
  return false;
#endif
}

void multiplyDirectly(const int16_t *a, const int16_t *b, int32_t *c) {
#ifdef __x86_64__
  if (hasDirectSimd())
    return multiplyWithAvx2(a, b, c);
#endif
  multiplyPlainly(a, b, c);
}

} // namespace tessera::bench
