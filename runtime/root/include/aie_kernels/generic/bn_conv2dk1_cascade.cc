// A 1 x 1 convolution over two cores, of which each has half of the input channels. A call makes
// group `group` of the outputs whose weights [O/8][I/16][8][8] it is given, from pixel `start`. The
// first core puts its sums on the cascade. Each kernel is built if its macro gives it a name.
#include "../common/cascade.h"
#include "../common/convolution.h"

using namespace aie_kernels;

#if defined(PUT_I8) || defined(PUT_UI8)
template <typename T>
static void putHalf(const T *in, const int8_t *weights, int width, int channels, int start,
                    int group) {
  const Call call;
  const Row half(in, width, channels);
  for (int x = start; x < width; x += kBlockPixels)
    putSums(pointwise(half, weights, group, x));
}
#endif

#ifdef PUT_I8
/// `in` has all of the channels.
extern "C" void PUT_I8(const int8_t *in, const int8_t *weights, int32_t width, int32_t inputs,
                       int32_t /*outputs*/, int32_t cores, int32_t /*part*/, int32_t start,
                       int32_t group) {
  putHalf(in, weights, width, inputs / cores, start, group);
}
#endif

#ifdef PUT_UI8
/// `in` has this core's half.
extern "C" void PUT_UI8(const uint8_t *in, const int8_t *weights, int32_t width, int32_t inputs,
                        int32_t /*outputs*/, int32_t cores, int32_t /*part*/, int32_t start,
                        int32_t group) {
  putHalf(in, weights, width, inputs / cores, start, group);
}
#endif

#ifdef GET_RELU
/// The partner of PUT_I8. The weights are those of one `part` of the outputs' `parts`.
extern "C" void GET_RELU(const int8_t *in, const int8_t *weights, uint8_t *out, int32_t width,
                         int32_t inputs, int32_t outputs, int32_t shift, int32_t cores,
                         int32_t parts, int32_t part, int32_t start, int32_t group) {
  const Call call(Rounding::conv_even, Saturation::saturate);
  const Row half(in + inputs / cores * width, width, inputs / cores);
  const Row result(out, width, outputs);
  for (int x = start; x < width; x += kBlockPixels) {
    const Sums own = pointwise(half, weights, group, x);
    result.store(part * result.groups / parts + group, x,
                 aie::add(own, getSums<acc32, kBlock>()).to_vector<uint8_t>(shift));
  }
}
#endif

#ifdef GET_SKIP
/// The partner of PUT_UI8.
extern "C" void GET_SKIP(const uint8_t *in, const int8_t *weights, int8_t *out, const int8_t *skip,
                         int32_t width, int32_t inputs, int32_t outputs, int32_t shift,
                         int32_t skipShift, int32_t cores, int32_t parts, int32_t part,
                         int32_t start, int32_t group) {
  const Call call(Rounding::conv_even, Saturation::saturate);
  const Row half(in, width, inputs / cores);
  const Row result(out, width, outputs);
  const Row skipRow(skip, width, outputs);
  const int place = part * result.groups / parts + group;
  for (int x = start; x < width; x += kBlockPixels) {
    const Sums own = pointwise(half, weights, group, x);
    result.store(place, x,
                 withSkip<int8_t>(aie::add(own, getSums<acc32, kBlock>()), shift,
                                  skipRow.load(place, x), skipShift));
  }
}
#endif
