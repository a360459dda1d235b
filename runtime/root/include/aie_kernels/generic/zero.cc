// Clears an array. Other kernels include this file for its templates; -DZERO_BYTES adds `zero`.
#include "../common/vectors.h"

template <typename T, int Rows, int Columns>
void zero_vectorized(T *out) {
  aie_kernels::fillWithZeros(Rows * Columns, out);
}

template <typename T, int Rows, int Columns>
void zero_scalar(T *out) {
  aie_kernels::fillWithZerosInTurn(Rows * Columns, out);
}

#ifdef ZERO_BYTES
extern "C" void zero(uint8_t *out) {
  const aie_kernels::Call call;
  aie_kernels::fillWithZeros(ZERO_BYTES, out);
}
#endif
