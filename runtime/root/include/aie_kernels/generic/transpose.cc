// Transposes each square of -DSUBTILE elements a side where it lies, in a matrix of -DDIM_n rows of
// -DDIM_m elements of -DBIT_WIDTH bits. A DMA can then put the squares in their places.
#include "../common/sizes.h"
#include "../common/vectors.h"

using namespace aie_kernels;

static_assert(DIM_m % SUBTILE == 0 && DIM_n % SUBTILE == 0, "the matrix must hold whole squares");

#if SUBTILE == 4
extern "C" void transpose_4x4(const Element<BIT_WIDTH> *in, Element<BIT_WIDTH> *out) {
#elif SUBTILE == 8
extern "C" void transpose_8x8(const Element<BIT_WIDTH> *in, Element<BIT_WIDTH> *out) {
#else
#error "SUBTILE must be 4 or 8"
#endif
  constexpr unsigned kN = BIT_WIDTH == 32 ? 16 : 32;
  const Call call;
  for (int top = 0; top < DIM_n * DIM_m; top += SUBTILE * DIM_m)
    for (int x = 0; x < DIM_m; x += kN) {
      aie::vector<Element<BIT_WIDTH>, kN> rows[SUBTILE];
      unrolled<SUBTILE>([&](unsigned y) __aie_inline {
        rows[y] = loadUpTo<kN>(in + top + y * DIM_m + x, DIM_m - x);
      });
      // Each round swaps the upper right and lower left quarters of all squares of one size.
      unrolled<__builtin_ctz(SUBTILE)>([&](unsigned round) __aie_inline {
        const unsigned half = 1U << round;
        const uint32_t left = UINT32_MAX / ((1U << half) + 1);
        const auto right = aie::mask<kN>::from_uint32(~left >> (32 - kN));
        unrolled<SUBTILE>([&](unsigned y) __aie_inline {
          if (y & half)
            return;
          const auto upper = rows[y], lower = rows[y | half];
          rows[y] = aie::select(upper, aie::shuffle_up(lower, half), right);
          rows[y | half] = aie::select(aie::shuffle_down(upper, half), lower, right);
        });
      });
      unrolled<SUBTILE>([&](unsigned y) __aie_inline {
        storeUpTo(out + top + y * DIM_m + x, rows[y], DIM_m - x);
      });
    }
}
