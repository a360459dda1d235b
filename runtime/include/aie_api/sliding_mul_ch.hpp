// Sliding products of several channels at once. Neighbouring lanes belong to different channels.
#pragma once

#include "sliding_mul.hpp"

namespace aie {

/// Each channel gets the sums of sliding_mul_ops, from its own coefficients and data.
template <unsigned Outputs, unsigned Channels, unsigned Points, int CoeffStep, int DataStepX,
          int DataStepY, typename CoeffType, typename DataType, typename Tag = accauto>
struct sliding_mul_ch_ops : detail::SlidingProduct<Outputs, Channels, Points, CoeffStep, DataStepX,
                                                   DataStepY, CoeffType, DataType, Tag> {};

template <unsigned Outputs, unsigned Channels, unsigned Points, int CoeffStep, int DataStepX,
          typename CoeffType, typename DataType, typename Tag = accauto>
using sliding_mul_ch_x_ops = sliding_mul_ch_ops<Outputs, Channels, Points, CoeffStep, DataStepX, 1,
                                                CoeffType, DataType, Tag>;
template <unsigned Outputs, unsigned Channels, unsigned Points, int CoeffStep, int DataStepY,
          typename CoeffType, typename DataType, typename Tag = accauto>
using sliding_mul_ch_y_ops = sliding_mul_ch_ops<Outputs, Channels, Points, CoeffStep, 1, DataStepY,
                                                CoeffType, DataType, Tag>;
template <unsigned Outputs, unsigned Channels, unsigned Points, int CoeffStep, int DataStep,
          typename CoeffType, typename DataType, typename Tag = accauto>
using sliding_mul_ch_xy_ops = sliding_mul_ch_ops<Outputs, Channels, Points, CoeffStep, DataStep,
                                                 DataStep, CoeffType, DataType, Tag>;

template <unsigned Outputs, unsigned Channels, unsigned Points, int CoeffStep = 1,
          int DataStepX = 1, int DataStepY = DataStepX, typename Tag = accauto,
          detail::VectorFactor Coeff, detail::VectorFactor Data>
auto sliding_mul_ch(const Coeff &coeff, unsigned coeffStart, const Data &data, unsigned dataStart) {
  using Ops = sliding_mul_ch_ops<Outputs, Channels, Points, CoeffStep, DataStepX, DataStepY,
                                 detail::ElementOf<Coeff>, detail::ElementOf<Data>, Tag>;
  return Ops::mul(coeff, coeffStart, data, dataStart);
}
template <unsigned Outputs, unsigned Channels, unsigned Points, int CoeffStep = 1,
          int DataStepX = 1, int DataStepY = DataStepX, typename Start, detail::VectorFactor Coeff,
          detail::VectorFactor Data>
auto sliding_mac_ch(const Start &sums, const Coeff &coeff, unsigned coeffStart, const Data &data,
                    unsigned dataStart) {
  using Ops = sliding_mul_ch_ops<Outputs, Channels, Points, CoeffStep, DataStepX, DataStepY,
                                 detail::ElementOf<Coeff>, detail::ElementOf<Data>>;
  return Ops::mac(sums, coeff, coeffStart, data, dataStart);
}

} // namespace aie
