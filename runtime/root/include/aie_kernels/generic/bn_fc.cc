// A fully connected layer with ReLU, whose results stop at 255. The weights are [O/8][padded][8],
// and those of the first `inputs` count.
#include "../common/convolution.h"

using namespace aie_kernels;

extern "C" void post_L2_conv2dk1_relu_i16_ui16_pad(const uint16_t *in, const int8_t *weights,
                                                   uint16_t *out, int32_t /*width*/, int32_t inputs,
                                                   int32_t padded, int32_t outputs, int32_t shift) {
  // Only the first row of each product is of use.
  using Product = aie::mmul<4, 4, kGroup, uint16_t, int8_t>;
  const Call call(Rounding::conv_even, Saturation::saturate);
  for (int first = 0; first < outputs; first += kGroup) {
    Product product(aie::zeros<acc32, Product::size_C>());
    for (int at = 0; at < inputs; at += Product::K)
      product.mac(loadUpTo<Product::size_A>(in + at, inputs - at),
                  aie::load_unaligned_v<Product::size_B>(weights + first * padded + at * kGroup));
    storeUpTo(out + first, product.to_vector<uint8_t>(shift).unpack().extract<kGroup>(0), kGroup);
  }
}
