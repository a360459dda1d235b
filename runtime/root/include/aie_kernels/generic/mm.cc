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

/// A matrix of `Height` by `Width` elements, in blocks of `Rows` by `Columns`.
template <typename T, int Height, int Width, int Rows, int Columns, bool IsTransposed>
struct Grid {
  static_assert(Height % Rows == 0 && Width % Columns == 0,
                "DIM_M, DIM_K and DIM_N must be multiples of the sides of a block");
  static constexpr int kRows = Height / Rows, kColumns = Width / Columns, kSize = Rows * Columns;

  T *data;

  T *at(int row, int column) const {
    return data + kSize * (IsTransposed ? column * kRows + row : row * kColumns + column);
  }
  __aie_inline auto load(int row, int column) const {
    if constexpr (IsTransposed)
      return transposed<Columns, Rows>(aie::load_v<kSize>(at(row, column)));
    else
      return aie::load_v<kSize>(at(row, column));
  }
  template <typename Product>
  __aie_inline void store(int row, int column, const Product &sums) const {
    if constexpr (IsTransposed)
      aie::store_v(at(row, column), transposed<Rows, Columns>(sums.template to_vector<T>()));
    else
      aie::store_v(at(row, column), sums.template to_vector<T>());
  }
};

/// Works on two by two blocks of c, so that each block that it loads serves two products.
template <typename In, typename Out>
__aie_inline inline void multiplyBlocks(const In *aData, const In *bData, Out *cData) {
  constexpr Shape kShape = shapeOf<In>();
  using Product = aie::mmul<kShape.r, kShape.s, kShape.t, In, In>;
  const Grid<const In, DIM_M, DIM_K, kShape.r, kShape.s, false> a{aData};
  const Grid<const In, DIM_K, DIM_N, kShape.s, kShape.t, kIsBTransposed> b{bData};
  const Grid<Out, DIM_M, DIM_N, kShape.r, kShape.t, kIsCTransposed> c{cData};
  // The last of an odd number pairs with itself.
  const auto partner = [](int index, int count) {
    return count % 2 != 0 && index == count - 1 ? index : index + 1;
  };
  for (int top = 0; top < c.kRows; top += 2)
    for (int left = 0; left < c.kColumns; left += 2) {
      const int bottom = partner(top, c.kRows), right = partner(left, c.kColumns);
      Product topLeft(c.load(top, left)), topRight(c.load(top, right));
      Product bottomLeft(c.load(bottom, left)), bottomRight(c.load(bottom, right));
      for (int step = 0; step < a.kColumns; ++step) {
        const auto aTop = a.load(top, step), aBottom = a.load(bottom, step);
        const auto bLeft = b.load(step, left), bRight = b.load(step, right);
        topLeft.mac(aTop, bLeft);
        topRight.mac(aTop, bRight);
        bottomLeft.mac(aBottom, bLeft);
        bottomRight.mac(aBottom, bRight);
      }
      c.store(top, left, topLeft);
      c.store(top, right, topRight);
      c.store(bottom, left, bottomLeft);
      c.store(bottom, right, bottomRight);
    }
}

template <typename In, typename Out>
void multiplyElements(const In *aData, const In *bData, Out *cData) {
  using Sum = std::conditional_t<std::is_integral_v<Out>, uint32_t, float>;
  const Grid<const In, DIM_M, DIM_K, 1, 1, false> a{aData};
  const Grid<const In, DIM_K, DIM_N, 1, 1, kIsBTransposed> b{bData};
  const Grid<Out, DIM_M, DIM_N, 1, 1, kIsCTransposed> c{cData};
  for (int row = 0; row < DIM_M; ++row)
    for (int column = 0; column < DIM_N; ++column) {
      Sum sum = Sum(*c.at(row, column));
      for (int step = 0; step < DIM_K; ++step)
        sum += Sum(*a.at(row, step)) * Sum(*b.at(step, column));
      *c.at(row, column) = Out(sum);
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
