// Spellings that public kernels rely on. They only have to compile.
#include <aie_api/aie.hpp>
#include <aie_api/utils.hpp>

using namespace aie;

float chess_storage(% chess_alignof(v32int8)) table[64];
alignas(aie::vector_decl_align) extern int16 entries[512];

v16accfloat nativeInAndOut(v16bfloat16 x) {
  aie::vector<bfloat16, 16> input = x;
  aie::vector<int16, 32> pairs = v32int16(bfloat16_to_int(input, 8));
  bfloat16 __aie_dm_resource_a *copy = (bfloat16 __aie_dm_resource_a *)entries;
  using Table = aie::lut<4, bfloat16, bfloat16>;
  aie::parallel_lookup<uint16, Table, aie::lut_oor_policy::truncate> lookup(Table(256, copy, copy),
                                                                            8);
  const unsigned above = gt(v16float(ups(input)), aie::broadcast<float, 16>(2));
  aie::accum<accfloat, 16> mixed =
      v16accfloat(sel(aie::to_float(aie::zeros<int32, 16>(), 0), v16float(ups(x)), above));
  return v16accfloat(
      aie::mac(mixed, input, lookup.fetch(aie::filter_even(pairs).cast_to<uint16>())));
}

void unqualified(bfloat16 *restrict data, float *restrict out, int count) {
  using V = aie::vector<bfloat16>;
  V best = broadcast_to_v32bfloat16(std::numeric_limits<bfloat16>::lowest());
  aie::accum<accfloat, 32> sums = aie::zeros<accfloat, 32>();
  for (int i = 0; i < count; i += V::size())
    chess_prepare_for_pipelining chess_loop_range(4, ) chess_require_pipelining(1) {
      V next = *(V *)(data + i);
      best = max(best, next);
      sums = add(sums, next);
      *(v32bfloat16 *)(data + i) = max(abs(*(v32bfloat16 *)(data + i)), broadcast_zero_bfloat16());
    }
  best = shift_bytes(best, best, 32U);
  *data = extract_elem(best, 0U);
  aie::vector<float, 32> squares = aie::mul_square(best);
  aie::vector<int32, 32> joined = concat(aie::zeros<int32, 16>(), aie::zeros<int32, 16>());
  aie::accum<accfloat, 32> back = v32accfloat(aie::to_float(joined, 0));
  best = to_v32bfloat16(add(back, sums));
  out[0] = invsqrt(reduce_add(squares)) + sqrt(out[1]) + tanh(out[2]) + abs(count) + round(0.3);
  out[1] = aie::msc(sums, squares, out[2]).to_vector<float>()[0];
  *data = aie::max(*data, (bfloat16)out[3]);
  out[2] = (float)best[1] * best.get(2) + aie::inv(aie::to_float<float>(count));
  aie::print(aie::min(best, bfloat16(1)), true, "best: ");
  assert(count > 0);
}

template <typename T, unsigned N>
void generic(const T *in, T *out, T level) {
  aie::vector<int16, 16> weights(level, 2, 1 << 4);
  aie::vector<T, N> constants;
  constants[0] = 0;
  constants[1] = constants[0];
  const aie::vector<T, N> data = aie::load_v(in);
  aie::accum<acc32, N> start(aie::broadcast<int16, N>(1), 9);
  start.from_vector(aie::select(constants[0], constants[1], aie::lt(constants[1], data)), 0);
  start = aie::mac(aie::accumulate<N>(start, weights, 0, data, data), data, weights[2]);
  aie::store_v(out, start.template to_vector<T>(3));
  v64uint8 doubled = data.template extract<16>(1).template grow<64>();
  aie::store_v(out, aie::vector<uint8, 64>(bor(shuffle(doubled, doubled, T8_2x64_lo), data)));
}
template void generic<uint8, 64>(const uint8 *, uint8 *, uint8);

__aie_noinline void matrices(int8 *in, int4 *packed, bfloat16 *out) {
  using Product = aie::mmul<4, 8, 8, int8, int8, accauto>;
  Product first = aie::zeros<acc32, 32>(), others[2];
  others[1] = aie::zeros<acc32, Product::size_C>();
  first.mac(aie::load_v<64>(in).extract<32>(0), aie::load_v<64>(in));
  aie::accum<acc32, 32> sums = first;
  aie::store_v(in, aie::add(sums, others[1].to_vector<int8>(2)).to_vector<int8>());
  aie::vector<bfloat16, 32> scaled =
      aie::mul(aie::to_float<bfloat16>(aie::unpack(aie::unpack(aie::load_v<32>(packed))), 0),
               aie::broadcast(*out));
  aie::store_v(out, scaled);
  put_mcd(lups(upd_elem(undef_v16int32(), 1, 2), 0));
  put_mcd(sums);
  v16int32 back = lsrs(get_scd_v16acc64(), 0, 0);
  in[0] = ext_elem(back, 1);
}

static_assert(chess_keep_dead(3) + chess_dont_care(int) == 3);
