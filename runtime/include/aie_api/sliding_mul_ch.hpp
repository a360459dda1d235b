// Sliding products of several channels at once. Neighbouring lanes belong to different channels.
#pragma once

#include "multiply.hpp"

namespace aie {

/// Each channel gets the sums of sliding_mul_ops, from its own coefficients and data.
template <unsigned Outputs, unsigned Channels, unsigned Points, int CoeffStep, int DataStepX,
          int DataStepY, typename CoeffType, typename DataType, typename Tag = accauto>
struct sliding_mul_ch_ops {
  static constexpr unsigned lanes = Outputs * Channels;
  static constexpr unsigned points = Points;
  using coeff_type = CoeffType;
  using data_type = DataType;
  using accum_type = accum<detail::TagFor<Tag, CoeffType, DataType>, lanes>;

  template <unsigned C, unsigned D>
  static accum_type mul(const vector<CoeffType, C> &coeff, unsigned coeffStart,
                        const vector<DataType, D> &data, unsigned dataStart) {
    return mac(accum_type(), coeff, coeffStart, data, dataStart);
  }
  template <unsigned C, unsigned D>
  static accum_type negmul(const vector<CoeffType, C> &coeff, unsigned coeffStart,
                           const vector<DataType, D> &data, unsigned dataStart) {
    return -mul(coeff, coeffStart, data, dataStart).lanes();
  }
  template <Accum Sums, unsigned C, unsigned D>
  static Sums mac(const Sums &sums, const vector<CoeffType, C> &coeff, unsigned coeffStart,
                  const vector<DataType, D> &data, unsigned dataStart) {
    // The API's guide does not say whether a start counts elements or groups of channels.
    if (coeffStart != 0 || dataStart != 0)
      __tessera_fault("starts a sliding_mul_ch at {0} and {1}, but the simulator knows only 0; "
                      "use aie::shuffle_down first",
                      coeffStart, dataStart, nullptr, 0);
    detail::spend<detail::productCycles<CoeffType, DataType>(lanes * Points, 8 * lanes)>();
    return addPoints<typename Sums::Lane>(sums.lanes(), coeff.numbers(), data.numbers(),
                                          detail::IndicesBelow<Points>());
  }

private:
  template <typename Lane, typename Sums, typename Coeff, typename Data, unsigned... Point>
  static Sums addPoints(Sums sums, Coeff coeff, Data data, detail::Indices<unsigned, Point...>) {
    return (sums + ... +
            (detail::convert<Lane>(window<Point * CoeffStep, 0>(coeff)) *
             detail::convert<Lane>(window<Point * DataStepX, DataStepY>(data))));
  }
  /// For each output, the channels of group `First` + output `Step`.
  template <unsigned First, int Step, typename Groups>
  static auto window(Groups groups) {
    return detail::pick<lanes, [](unsigned lane) {
      return ((First + lane / Channels * Step) * Channels + lane % Channels) %
             detail::kCount<Groups>;
    }>(groups);
  }
};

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
          int DataStepX = 1, int DataStepY = 1, typename Tag = accauto, Vector Coeff, Vector Data>
auto sliding_mul_ch(const Coeff &coeff, unsigned coeffStart, const Data &data, unsigned dataStart) {
  return sliding_mul_ch_ops<Outputs, Channels, Points, CoeffStep, DataStepX, DataStepY,
                            detail::ElementOf<Coeff>, detail::ElementOf<Data>, Tag>::mul(coeff,
                                                                                         coeffStart,
                                                                                         data,
                                                                                         dataStart);
}
template <unsigned Outputs, unsigned Channels, unsigned Points, int CoeffStep = 1,
          int DataStepX = 1, int DataStepY = 1, Accum Sums, Vector Coeff, Vector Data>
Sums sliding_mac_ch(const Sums &sums, const Coeff &coeff, unsigned coeffStart, const Data &data,
                    unsigned dataStart) {
  return sliding_mul_ch_ops<Outputs, Channels, Points, CoeffStep, DataStepX, DataStepY,
                            detail::ElementOf<Coeff>, detail::ElementOf<Data>>::mac(sums, coeff,
                                                                                    coeffStart,
                                                                                    data,
                                                                                    dataStart);
}

} // namespace aie
