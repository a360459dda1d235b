// Products with a window that slides over the data, as in a filter.
#pragma once

#include "multiply.hpp"

namespace aie {
namespace detail {

/// Output l is the sum, over each point p, of coeff[coeffStart + p CoeffStep] times
/// data[dataStart + l DataStepY + p DataStepX]. Both vectors are circular. Each of these places is
/// a group of lanes, one for each channel.
template <unsigned Outputs, unsigned Channels, unsigned Points, int CoeffStep, int DataStepX,
          int DataStepY, typename CoeffType, typename DataType, typename Tag>
struct SlidingProduct {
  static constexpr unsigned lanes = Outputs * Channels;
  static constexpr unsigned points = Points;
  using coeff_type = CoeffType;
  using data_type = DataType;
  using accum_type = accum<TagFor<Tag, CoeffType, DataType>, lanes>;

  template <VectorFactor C, VectorFactor D>
  static accum_type mul(const C &coeff, unsigned coeffStart, const D &data, unsigned dataStart) {
    return mac(accum_type(), coeff, coeffStart, data, dataStart);
  }
  template <VectorFactor C, VectorFactor D>
  static accum_type negmul(const C &coeff, unsigned coeffStart, const D &data, unsigned dataStart) {
    return -mul(coeff, coeffStart, data, dataStart).lanes();
  }
  template <Accum Sums, VectorFactor C, VectorFactor D>
  static Sums mac(const Sums &sums, const C &coeff, unsigned coeffStart, const D &data,
                  unsigned dataStart) {
    static_assert(std::is_same_v<ElementOf<C>, CoeffType> && std::is_same_v<ElementOf<D>, DataType>,
                  "a factor does not have the type that the sliding product names");
    // The API's guide does not say whether a start counts elements or groups of channels.
    if (Channels > 1 && (coeffStart != 0 || dataStart != 0))
      __tessera_fault("starts a sliding_mul_ch at {0} and {1}, but the simulator knows only 0; "
                      "use aie::shuffle_down first",
                      coeffStart, dataStart, nullptr, 0);
    spend<productCycles<CoeffType, DataType>(lanes * Points, 8 * lanes)>();
    return addPoints<typename Sums::Lane>(sums.lanes(), rotated(coeff.numbers(), coeffStart),
                                          rotated(data.numbers(), dataStart),
                                          IndicesBelow<Points>());
  }

private:
  template <HostVector V>
  static V rotated(V ring, unsigned first) {
    return slice<kCount<V>>(join(ring, ring), first % kCount<V>);
  }
  template <typename Lane, typename Sums, typename Coeff, typename Data, unsigned... Point>
  static Sums addPoints(Sums sums, Coeff coeff, Data data, Indices<unsigned, Point...>) {
    return (sums + ... +
            (convert<Lane>(window<Point * CoeffStep, 0>(coeff)) *
             convert<Lane>(window<Point * DataStepX, DataStepY>(data))));
  }
  /// For each output, the channels of group `First` + output `Step`.
  template <unsigned First, int Step, typename Groups>
  static auto window(Groups groups) {
    return pick<lanes, [](unsigned lane) {
      return ((First + lane / Channels * Step) * Channels + lane % Channels) % kCount<Groups>;
    }>(groups);
  }
};

} // namespace detail

template <unsigned Lanes, unsigned Points, int CoeffStep, int DataStepX, int DataStepY,
          typename CoeffType, typename DataType, typename Tag = accauto>
struct sliding_mul_ops : detail::SlidingProduct<Lanes, 1, Points, CoeffStep, DataStepX, DataStepY,
                                                CoeffType, DataType, Tag> {};

template <unsigned Lanes, unsigned Points, int CoeffStep, int DataStepX, typename CoeffType,
          typename DataType, typename Tag = accauto>
using sliding_mul_x_ops =
    sliding_mul_ops<Lanes, Points, CoeffStep, DataStepX, 1, CoeffType, DataType, Tag>;
template <unsigned Lanes, unsigned Points, int CoeffStep, int DataStepY, typename CoeffType,
          typename DataType, typename Tag = accauto>
using sliding_mul_y_ops =
    sliding_mul_ops<Lanes, Points, CoeffStep, 1, DataStepY, CoeffType, DataType, Tag>;
template <unsigned Lanes, unsigned Points, int CoeffStep, int DataStep, typename CoeffType,
          typename DataType, typename Tag = accauto>
using sliding_mul_xy_ops =
    sliding_mul_ops<Lanes, Points, CoeffStep, DataStep, DataStep, CoeffType, DataType, Tag>;

template <unsigned Lanes, unsigned Points, int CoeffStep = 1, int DataStepX = 1,
          int DataStepY = DataStepX, typename Tag = accauto, detail::VectorFactor Coeff,
          detail::VectorFactor Data>
auto sliding_mul(const Coeff &coeff, unsigned coeffStart, const Data &data, unsigned dataStart) {
  return sliding_mul_ops<Lanes, Points, CoeffStep, DataStepX, DataStepY, detail::ElementOf<Coeff>,
                         detail::ElementOf<Data>, Tag>::mul(coeff, coeffStart, data, dataStart);
}
template <unsigned Lanes, unsigned Points, int CoeffStep = 1, int DataStepX = 1,
          int DataStepY = DataStepX, Accum Sums, detail::VectorFactor Coeff,
          detail::VectorFactor Data>
Sums sliding_mac(const Sums &sums, const Coeff &coeff, unsigned coeffStart, const Data &data,
                 unsigned dataStart) {
  return sliding_mul_ops<Lanes, Points, CoeffStep, DataStepX, DataStepY, detail::ElementOf<Coeff>,
                         detail::ElementOf<Data>>::mac(sums, coeff, coeffStart, data, dataStart);
}
template <unsigned Lanes, unsigned Points, int CoeffStep = 1, int DataStepX = 1,
          int DataStepY = DataStepX, Accum Sums, detail::VectorFactor Coeff,
          detail::VectorFactor Data>
Sums sliding_msc(const Sums &sums, const Coeff &coeff, unsigned coeffStart, const Data &data,
                 unsigned dataStart) {
  return sums.lanes() - sliding_mac<Lanes, Points, CoeffStep, DataStepX, DataStepY>(
                            Sums(), coeff, coeffStart, data, dataStart)
                            .lanes();
}

} // namespace aie
