// The softmax of one row of bfloat16.
#include <aie_api/aie.hpp>

constexpr unsigned kLanes = 32;
constexpr float kLog2E = 1.44269504F;

extern "C" void softmax(const bfloat16 *__restrict in, bfloat16 *__restrict out, int32 length) {
  const aie::rounding_mode before = aie::swap_rounding(aie::rounding_mode::conv_even);
  const auto x = aie::cbegin_vector<kLanes>(in);
  const auto y = aie::begin_vector<kLanes>(out);
  const int vectors = length / kLanes;

  auto largest = x[0];
  for (int i = 1; i < vectors; ++i)
    largest = aie::max(largest, x[i]);
  const bfloat16 top = aie::reduce_max(largest);

  auto sums = aie::zeros<accfloat, kLanes>();
  for (int i = 0; i < vectors; ++i) {
    const auto below = aie::sub(aie::accum<accfloat, kLanes>(x[i]), top).to_vector<float>();
    y[i] = aie::exp2<bfloat16>(aie::mul(below, kLog2E).to_vector<float>());
    sums = aie::add(sums, y[i]);
  }

  const bfloat16 scale = aie::inv(aie::reduce_add(sums.to_vector<float>()));
  for (int i = 0; i < vectors; ++i)
    y[i] = aie::mul(y[i], scale);
  aie::set_rounding(before);
}
