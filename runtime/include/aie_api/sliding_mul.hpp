// Products with a window that slides over the data, as in a filter.
#pragma once

#include "multiply.hpp"

namespace aie {

/// Lane l is the sum, over each point p, of coeff[coeffStart + p CoeffStep] times
/// data[dataStart + l DataStepY + p DataStepX]. Both vectors are circular.
template <unsigned Lanes, unsigned Points, int CoeffStep, int DataStepX, int DataStepY,
          typename CoeffType, typename DataType, typename Tag = accauto>
struct sliding_mul_ops {
  using coeff_type = CoeffType;
  using data_type = DataType;
  using accum_type = accum<detail::TagFor<Tag, CoeffType, DataType>, Lanes>;
  static constexpr unsigned lanes = Lanes;
  static constexpr unsigned points = Points;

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
    detail::spend<detail::productCycles<CoeffType, DataType>(Lanes * Points, 8 * Lanes)>();
    const auto twice = detail::join(data.numbers(), data.numbers());
    return addPoints<typename Sums::Lane>(sums.lanes(), coeff.numbers(), coeffStart,
                                          detail::slice<D>(twice, dataStart % D),
                                          detail::IndicesBelow<Points>());
  }

private:
  template <typename Lane, typename Sums, typename Coeff, typename Data, unsigned... Point>
  static Sums addPoints(Sums sums, Coeff coeff, unsigned coeffStart, Data data,
                        detail::Indices<unsigned, Point...>) {
    return (sums + ... +
            (detail::convert<Lane>(window<Point>(data)) *
             Lane(coeff[(coeffStart + Point * CoeffStep) % detail::kCount<Coeff>])));
  }
  template <unsigned Point, typename Data>
  static auto window(Data data) {
    return detail::pick<Lanes, [](unsigned lane) {
      return (lane * DataStepY + Point * DataStepX) % detail::kCount<Data>;
    }>(data);
  }
};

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

template <unsigned Lanes, unsigned Points, int CoeffStep = 1, int DataStepX = 1, int DataStepY = 1,
          typename Tag = accauto, Vector Coeff, Vector Data>
auto sliding_mul(const Coeff &coeff, unsigned coeffStart, const Data &data, unsigned dataStart) {
  return sliding_mul_ops<Lanes, Points, CoeffStep, DataStepX, DataStepY, detail::ElementOf<Coeff>,
                         detail::ElementOf<Data>, Tag>::mul(coeff, coeffStart, data, dataStart);
}
template <unsigned Lanes, unsigned Points, int CoeffStep = 1, int DataStepX = 1, int DataStepY = 1,
          Accum Sums, Vector Coeff, Vector Data>
Sums sliding_mac(const Sums &sums, const Coeff &coeff, unsigned coeffStart, const Data &data,
                 unsigned dataStart) {
  return sliding_mul_ops<Lanes, Points, CoeffStep, DataStepX, DataStepY, detail::ElementOf<Coeff>,
                         detail::ElementOf<Data>>::mac(sums, coeff, coeffStart, data, dataStart);
}
template <unsigned Lanes, unsigned Points, int CoeffStep = 1, int DataStepX = 1, int DataStepY = 1,
          Accum Sums, Vector Coeff, Vector Data>
Sums sliding_msc(const Sums &sums, const Coeff &coeff, unsigned coeffStart, const Data &data,
                 unsigned dataStart) {
  return sums.lanes() - sliding_mac<Lanes, Points, CoeffStep, DataStepX, DataStepY>(
                            Sums(), coeff, coeffStart, data, dataStart)
                            .lanes();
}

} // namespace aie
