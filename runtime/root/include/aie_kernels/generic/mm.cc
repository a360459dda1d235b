// c += a b. Integers wrap. -DB_COL_MAJ and -DC_COL_MAJ each put a matrix's transpose in its place.
// The vectorised form takes each matrix as a grid of blocks, and the scalar form as plain rows.
#include "../common/companion.inc"
#include "../common/sizes.h"
#include "../common/vectors.h"

using namespace aie_kernels;

namespace {

#ifdef B_COL_MAJ
constexpr bool kIsBTransposed = true;
#else
constexpr bool kIsBTransposed = false;
#endif
#ifdef C_COL_MAJ
constexpr bool kIsCTransposed = true;
#else
constexpr bool kIsCTransposed = false;
#endif
#ifdef AIE_API_EMULATE_BFLOAT16_MMUL_WITH_BFP16
constexpr bool kUsesBlockFloats = true;
#else
constexpr bool kUsesBlockFloats = false;
#endif

struct Shape {
  int r, s, t;
};

/// The `mac_dims` that Python gives designs for their layouts.
template <typename In>
constexpr Shape shapeOf() {
  constexpr bool kIsAie2 = __AIE_ARCH__ == 20;
  if (std::is_same_v<In, int8_t>)
    return {kIsAie2 ? 4 : 8, 8, 8};
  if (std::is_same_v<In, int16_t>)
    return {4, 4, kIsAie2 ? 4 : 8};
  return {!kIsAie2 && kUsesBlockFloats ? 8 : 4, 8, kIsAie2 ? 4 : 8};
}

template <int Rows, int Columns, typename T, unsigned N>
__aie_inline inline aie::vector<T, N> transposed(const aie::vector<T, N> &block) {
  // The API's instructions end at 1024 bits.
  if constexpr (N * sizeof(T) <= 128)
    return aie::transpose(block, Rows, Columns);
  else {
    const auto [first, second] = aie::interleave_zip(
        transposed<Rows / 2, Columns>(block.template extract<N / 2>(0)),
        transposed<Rows / 2, Columns>(block.template extract<N / 2>(1)), Rows / 2);
    return aie::concat(first, second);
  }
}

/// The layout of a matrix of `Height` by `Width` elements, in blocks of `Rows` by `Columns`.
template <typename T, int Height, int Width, int Rows, int Columns, bool IsTransposed>
struct Grid {
  static_assert(Height % Rows == 0 && Width % Columns == 0,
                "DIM_M, DIM_K and DIM_N must be multiples of the sides of a block");
  static constexpr int kRows = Height / Rows, kColumns = Width / Columns, kSize = Rows * Columns;
  /// The elements from a block to the one below it, and to the one on its right.
  static constexpr int kDown = kSize * (IsTransposed ? 1 : kColumns);
  static constexpr int kRight = kSize * (IsTransposed ? kRows : 1);

  __aie_inline static auto load(const T *block) {
    if constexpr (IsTransposed)
      return transposed<Columns, Rows>(aie::load_v<kSize>(block));
    else
      return aie::load_v<kSize>(block);
  }
  template <typename Product>
  __aie_inline static void store(T *block, const Product &sums) {
    if constexpr (IsTransposed)
      aie::store_v(block, transposed<Rows, Columns>(sums.template to_vector<T>()));
    else
      aie::store_v(block, sums.template to_vector<T>());
  }
};

/// Works on two by two blocks of c, so that each block that it loads serves two products.
template <typename In, typename Out>
__aie_inline inline void multiplyBlocks(const In *a, const In *b, Out *c) {
  constexpr Shape kShape = shapeOf<In>();
  using Product = aie::mmul<kShape.r, kShape.s, kShape.t, In, In>;
  using A = Grid<In, DIM_M, DIM_K, kShape.r, kShape.s, false>;
  using B = Grid<In, DIM_K, DIM_N, kShape.s, kShape.t, kIsBTransposed>;
  using C = Grid<Out, DIM_M, DIM_N, kShape.r, kShape.t, kIsCTransposed>;
  for (int top = 0; top < C::kRows; top += 2)
    for (int left = 0; left < C::kColumns; left += 2) {
      // The last of an odd number pairs with itself.
      const int down = C::kRows % 2 == 0 || top + 1 < C::kRows;
      const int right = C::kColumns % 2 == 0 || left + 1 < C::kColumns;
      const In *aTop = a + top * A::kDown, *aBottom = aTop + down * A::kDown;
      const In *bLeft = b + left * B::kRight, *bRight = bLeft + right * B::kRight;
      Out *cTop = c + top * C::kDown + left * C::kRight, *cBottom = cTop + down * C::kDown;
      const int toRight = right * C::kRight;
      Product topLeft(C::load(cTop)), topRight(C::load(cTop + toRight));
      Product bottomLeft(C::load(cBottom)), bottomRight(C::load(cBottom + toRight));
      for (int step = 0; step < A::kColumns; ++step) {
        const auto upper = aie::load_v<A::kSize>(aTop), lower = aie::load_v<A::kSize>(aBottom);
        const auto first = B::load(bLeft), second = B::load(bRight);
        topLeft.mac(upper, first);
        topRight.mac(upper, second);
        bottomLeft.mac(lower, first);
        bottomRight.mac(lower, second);
        aTop += A::kRight, aBottom += A::kRight, bLeft += B::kDown, bRight += B::kDown;
      }
      C::store(cTop, topLeft);
      C::store(cTop + toRight, topRight);
      C::store(cBottom, bottomLeft);
      C::store(cBottom + toRight, bottomRight);
    }
}

template <typename In, typename Out>
void multiplyElements(const In *a, const In *b, Out *c) {
  using Sum = std::conditional_t<std::is_integral_v<Out>, uint32_t, float>;
  using B = Grid<In, DIM_K, DIM_N, 1, 1, kIsBTransposed>;
  using C = Grid<Out, DIM_M, DIM_N, 1, 1, kIsCTransposed>;
  for (int row = 0; row < DIM_M; ++row)
    for (int column = 0; column < DIM_N; ++column) {
      Out &result = c[row * C::kDown + column * C::kRight];
      Sum sum = Sum(result);
      for (int step = 0; step < DIM_K; ++step)
        sum += Sum(a[row * DIM_K + step]) * Sum(b[step * B::kDown + column * B::kRight]);
      result = Out(sum);
    }
}

} // namespace

#ifndef SCALAR_ONLY
#define PRODUCT(types, In, Out)                                                                    \
  extern "C" void matmul_##types(const In *a, const In *b, Out *c) {                               \
    const Call call;                                                                               \
    multiplyBlocks(a, b, c);                                                                       \
  }
#define RESULT(type, Out)                                                                          \
  AIE_KERNELS_COMPANION(zero_, type, (Out * c), fillWithZeros(DIM_M *DIM_N, c))
#include "../common/each_product.inc"
#endif

#ifndef VECTORIZED_ONLY
#define PRODUCT(types, In, Out)                                                                    \
  extern "C" void matmul_scalar_##types(const In *a, const In *b, Out *c) {                        \
    const Call call;                                                                               \
    multiplyElements(a, b, c);                                                                     \
  }
#define RESULT(type, Out)                                                                          \
  AIE_KERNELS_COMPANION(zero_scalar_, type, (Out * c), fillWithZerosInTurn(DIM_M *DIM_N, c))
#include "../common/each_product.inc"
#endif
