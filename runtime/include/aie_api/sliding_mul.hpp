// Products with a window that slides over the data, as in a filter.
#pragma once

#include "multiply.hpp"

namespace aie {
namespace detail {

template <typename X>
concept SlidingFactor = VectorFactor<X> || ComplexVector<X>;

/// Whether the device has a sliding product of these factors into sums of type `Sum`, for steps of
/// 1. Its instructions take some points at once.
template <typename Coeff, typename Data, typename Sum>
consteval bool slides(unsigned channels, unsigned points) {
  constexpr bool kIsAie2 = __AIE_ARCH__ == 20, kIsWide = sizeof(Sum) == 8;
  constexpr unsigned kCoeff = type_bits_v<Coeff>, kData = type_bits_v<Data>;
  constexpr bool kBytes = kCoeff == 8 && kData == 8 && !kIsWide;
  constexpr bool kShorts = kCoeff == 16 && kData == 16 && !Float<Coeff>;
  if (!Multipliable<Coeff, Data> || Float<Coeff> != std::is_same_v<Sum, float>)
    return false;
  if (channels > 1)
    return kBytes ? channels == 4 || channels == 8
                  : kShorts && kIsWide && !kIsAie2 && channels == 8;
  if (Float<Coeff> || kBytes)
    return true;
  if (kShorts)
    return !kIsWide || points % 4 == 0;
  return kCoeff >= 16 && kData >= 16 && kIsWide && (!kIsAie2 || points % 4 == 0);
}

/// Output l is the sum, over each point p, of coeff[coeffStart + p CoeffStep] times
/// data[dataStart + l DataStepY + p DataStepX]. Both vectors are circular. Each of these places is
/// a group of lanes, one for each channel, and so are the starts.
template <unsigned Outputs, unsigned Channels, unsigned Points, int CoeffStep, int DataStepX,
          int DataStepY, typename CoeffType, typename DataType, typename Tag>
struct SlidingProduct {
  static constexpr unsigned lanes = Outputs * Channels;
  static constexpr unsigned points = Points;
  using coeff_type = CoeffType;
  using data_type = DataType;
  using accum_type = accum<
      std::conditional_t<(Channels > 1) && sizeof(DataType) == 2 && std::is_same_v<Tag, accauto>,
                         acc64, TagFor<Tag, CoeffType, DataType>>,
      lanes>;

  template <VectorFactor C, VectorFactor D>
  static auto mul(const C &coeff, unsigned coeffStart, const D &data, unsigned dataStart) {
    return mac(accum_type(), coeff, coeffStart, data, dataStart);
  }
  template <VectorFactor C, VectorFactor D>
  static accum_type negmul(const C &coeff, unsigned coeffStart, const D &data, unsigned dataStart) {
    return settled(-mul(coeff, coeffStart, data, dataStart).lanes());
  }
  template <Accum Sums, bool Subtracts, VectorFactor C, VectorFactor D>
  static auto mac(const Directed<Sums, Subtracts> &start, const C &coeff, unsigned coeffStart,
                  const D &data, unsigned dataStart) {
    const auto products = mac(Sums(), coeff, coeffStart, data, dataStart).lanes();
    return Sums(settled(Subtracts ? start.sums.lanes() - products : start.sums.lanes() + products));
  }
  template <Accum Sums, VectorFactor C, VectorFactor D>
  static auto mac(const Sums &sums, const C &coeff, unsigned coeffStart, const D &data,
                  unsigned dataStart) {
    static_assert(std::is_same_v<ElementOf<C>, CoeffType> && std::is_same_v<ElementOf<D>, DataType>,
                  "a factor does not have the type that the sliding product names");
    static_assert(
        slides<CoeffType, DataType, typename Sums::Lane>(Channels, kHasLongStep ? 4 : Points) &&
            (!kHasLongStep || (Points % 2 == 0 && Sums::accum_bits() == 64)),
        "the device has no sliding product of these types, points and channels into this "
        "accumulator; docs/reference/kernel-api.md lists them");
    static_assert(C::size() * type_bits_v<CoeffType> <= 512 &&
                      D::size() * type_bits_v<DataType> <= 1024,
                  "a sliding product takes up to 512 bits of coefficients and 1024 of data");
    spend<productCycles<CoeffType, DataType>(lanes * Points, 8 * lanes)>();
    return Sums(settled(addPoints<typename Sums::Lane>(
        sums.lanes(), rotated(numbersIn(coeff), coeffStart * Channels),
        rotated(numbersIn(data), dataStart * Channels), IndicesBelow<Points>())));
  }

private:
  static constexpr bool kHasLongStep =
      __AIE_ARCH__ == 20 && Channels == 1 && CoeffStep == 1 && DataStepX == 16 && DataStepY == 1 &&
      OneOf<CoeffType, int16, uint16> && OneOf<DataType, int16, uint16>;
  static_assert(kHasLongStep || ((CoeffStep == 1 || CoeffStep == 2) && DataStepX == DataStepY &&
                                 (DataStepX == 1 || DataStepX == 2)),
                "a sliding product steps by 1 or 2, and by the same in both steps of its data");

  /// These instructions can choose a sign, but cannot negate.
  template <VectorFactor X>
  static auto numbersIn(const X &x) {
    if constexpr (AtMostSigned<X>)
      return flushed(x.numbers());
    else
      return flushed(x.evaluated.numbers());
  }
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
          int DataStepY = DataStepX, typename Tag = accauto, detail::SlidingFactor Coeff,
          detail::SlidingFactor Data>
auto sliding_mul(const Coeff &coeff, unsigned coeffStart, const Data &data, unsigned dataStart) {
  return sliding_mul_ops<Lanes, Points, CoeffStep, DataStepX, DataStepY, detail::ElementOf<Coeff>,
                         detail::ElementOf<Data>, Tag>::mul(coeff, coeffStart, data, dataStart);
}
template <unsigned Lanes, unsigned Points, int CoeffStep = 1, int DataStepX = 1,
          int DataStepY = DataStepX, typename Start, detail::SlidingFactor Coeff,
          detail::SlidingFactor Data>
auto sliding_mac(const Start &sums, const Coeff &coeff, unsigned coeffStart, const Data &data,
                 unsigned dataStart) {
  return sliding_mul_ops<Lanes, Points, CoeffStep, DataStepX, DataStepY, detail::ElementOf<Coeff>,
                         detail::ElementOf<Data>>::mac(sums, coeff, coeffStart, data, dataStart);
}
template <unsigned Lanes, unsigned Points, int CoeffStep = 1, int DataStepX = 1,
          int DataStepY = DataStepX, Accum Sums, detail::VectorFactor Coeff,
          detail::VectorFactor Data>
Sums sliding_msc(const Sums &sums, const Coeff &coeff, unsigned coeffStart, const Data &data,
                 unsigned dataStart) {
  return sliding_mul_ops<Lanes, Points, CoeffStep, DataStepX, DataStepY, detail::ElementOf<Coeff>,
                         detail::ElementOf<Data>>::mac(op_sub(sums), coeff, coeffStart, data,
                                                       dataStart);
}

/// Keeps the sums of sliding products from one call to the next.
template <unsigned Lanes, unsigned Points, int CoeffStep, int DataStepX, int DataStepY,
          typename CoeffType, typename DataType, typename Tag = accauto>
class partial_sliding_mul {
  using Ops =
      sliding_mul_ops<Lanes, Points, CoeffStep, DataStepX, DataStepY, CoeffType, DataType, Tag>;

public:
  using accum_type = typename Ops::accum_type;

  partial_sliding_mul() = default;
  explicit partial_sliding_mul(const accum_type &start) : sums(start) {}

  void mul(const Vector auto &coeff, unsigned coeffStart, const Vector auto &data,
           unsigned dataStart) {
    sums = Ops::mul(coeff, coeffStart, data, dataStart);
  }
  void mac(const Vector auto &coeff, unsigned coeffStart, const Vector auto &data,
           unsigned dataStart) {
    sums = Ops::mac(sums, coeff, coeffStart, data, dataStart);
  }

  accum_type to_accum() const { return sums; }
  template <typename T>
  vector<T, Lanes> to_vector(int shift = 0) const {
    return sums.template to_vector<T>(shift);
  }

private:
  accum_type sums;
};

} // namespace aie
