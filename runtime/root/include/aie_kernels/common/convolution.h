// Convolutions of one row, in blocks of eight pixels by eight channels. A row is [C/8][X][8] and
// may have any width. Rows and weights need only start on a word, so they can be parts of one
// buffer.
#pragma once

#include "vectors.h"

namespace aie_kernels {

constexpr int kGroup = 8, kBlockPixels = 8;
constexpr int kBlock = kGroup * kBlockPixels, kBlockWords = kBlock / 4, kPixelWords = kGroup / 4;

template <typename T>
using Block = aie::vector<std::remove_const_t<T>, kBlock>;
template <typename T>
using BlockProduct = aie::mmul<kBlockPixels, kGroup, kGroup, std::remove_const_t<T>, int8_t>;
using Sums = aie::accum<acc32, kBlock>;
using Words = aie::vector<int32_t, kBlockWords>;

inline Sums noSums() { return aie::zeros<acc32, kBlock>(); }

/// The words of the pixels that lie in a row, of eight that start at `x` and are `Stride` apart.
/// `x` is from -1 to `width`.
template <int Stride = 1>
__aie_inline inline aie::mask<kBlockWords> insideRow(int x, int width) {
  const int reached = (width - x + Stride - 1) / Stride;
  const uint32_t words =
      (1U << kPixelWords * (reached < kBlockPixels ? reached : kBlockPixels)) - 1;
  return aie::mask<kBlockWords>::from_uint32(x < 0 ? words >> kPixelWords << kPixelWords : words);
}

template <typename T>
__aie_inline inline aie::vector<T, kBlock> only(const aie::mask<kBlockWords> &inside,
                                                const aie::vector<T, kBlock> &block) {
  return aie::select(int32_t(0), block.template cast_to<int32_t>(), inside).template cast_to<T>();
}

/// The block from word `first` of an array of `count`, for the few that reach past one of its ends.
__attribute__((noinline)) inline Words loadOverhang(const int32_t *words, int first, int count) {
  const int last = count - kBlockWords, nearest = first < 0 || last < 0 ? 0
                                                  : first < last        ? first
                                                                        : last;
  return aie::shuffle_down_rotate(loadUpTo<kBlockWords>(words + nearest, count - nearest),
                                  unsigned(first - nearest) % kBlockWords);
}

template <typename T>
struct Row {
  T *data;
  int width, groups;

  Row(T *data, int width, int channels) : data(data), width(width), groups(channels / kGroup) {}

  /// Every pixel from `x`, or every other one. Those outside the row have no meaning.
  template <int Stride = 1>
  __aie_inline Block<T> load(int group, int x) const {
    const int first = group * width + x;
    return first >= 0 && first <= lastWithin<Stride>() ? loadWithin<Stride>(data + first * kGroup)
                                                       : loadNearEnd<Stride>(first);
  }

  /// Gives `visit` what `load` has for each group, with no branch in the loop that takes most.
  template <int Stride = 1, typename Visit>
  __aie_inline void forEachGroup(int x, Visit visit) const {
    const int step = width, end = x + groups * step;
    const int endWithin = lastWithin<Stride>() < end ? lastWithin<Stride>() + 1 : end;
    int first = x;
    for (; first < 0; first += step)
      visit(loadNearEnd<Stride>(first));
    for (; first < endWithin; first += step)
      visit(loadWithin<Stride>(data + first * kGroup));
    for (; first < end; first += step)
      visit(loadNearEnd<Stride>(first));
  }

  __aie_inline void store(int group, int x, const Block<T> &block) const {
    storeUpTo(reinterpret_cast<int32_t *>(data + (group * width + x) * kGroup),
              block.template cast_to<int32_t>(), (width - x) * kPixelWords);
  }

  /// Stores `blockAt(group, x)` everywhere.
  template <typename Function>
  __aie_inline void fill(Function blockAt) const {
    for (int group = 0; group < groups; ++group)
      for (int x = 0; x < width; x += kBlockPixels)
        store(group, x, blockAt(group, x));
  }

private:
  /// The last pixel, counted through all groups, from which a load stays in the array.
  template <int Stride>
  __aie_inline int lastWithin() const {
    return groups * width - Stride * kBlockPixels;
  }

  template <int Stride>
  __aie_inline static Block<T> loadWithin(const T *from) {
    if constexpr (Stride == 1)
      return aie::load_unaligned_v<kBlock>(from);
    else
      return aie::interleave_unzip(loadWithin<1>(from), loadWithin<1>(from + kBlock), kGroup).first;
  }

  template <int Stride>
  __aie_inline Block<T> loadNearEnd(int first) const {
    const auto *words = reinterpret_cast<const int32_t *>(data);
    const Block<T> block = loadOverhang(words, first * kPixelWords, groups * width * kPixelWords)
                               .template cast_to<std::remove_const_t<T>>();
    if constexpr (Stride == 1)
      return block;
    else
      return aie::interleave_unzip(block, loadNearEnd<1>(first + kBlockPixels), kGroup).first;
  }
};

/// Adds a 1 x 1 convolution, with the weights [I/8][8 i][8 o] of one group of outputs.
template <typename T>
__aie_inline inline Sums addPointwise(const Sums &sums, const Row<const T> &in, int x,
                                      const int8_t *weights) {
  BlockProduct<T> product(sums);
  in.forEachGroup(x, [&](const Block<T> &pixels) __aie_inline {
    product.mac(pixels, aie::load_unaligned_v<kBlock>(weights));
    weights += kBlock;
  });
  return product.to_accum();
}

/// The same from the start, with the weights of all outputs.
template <typename T>
__aie_inline inline Sums pointwise(const Row<const T> &in, const int8_t *weights, int group,
                                   int x) {
  return addPointwise(noSums(), in, x, weights + group * in.groups * kBlock);
}

/// The same for an input that comes in two halves.
inline Sums pointwise(const Row<const uint8_t> &low, const Row<const uint8_t> &high,
                      const int8_t *weights, int group, int x) {
  const int8_t *ofGroup = weights + group * (low.groups + high.groups) * kBlock;
  return addPointwise(addPointwise(noSums(), low, x, ofGroup), high, x,
                      ofGroup + low.groups * kBlock);
}

template <typename In, typename Out>
void convolvePointwise(const In *in, const int8_t *weights, Out *out, int width, int inputs,
                       int outputs, int shift) {
  const Row row(in, width, inputs);
  Row(out, width, outputs).fill([&](int group, int x) {
    return pointwise(row, weights, group, x).template to_vector<Out>(shift);
  });
}

/// Narrows the sums to int8 by `shift`, adds the skip, and narrows that by `skipShift`.
template <typename Out, typename Skip>
__aie_inline inline Block<Out> withSkip(const Sums &sums, int shift,
                                        const aie::vector<Skip, kBlock> &skip, int skipShift) {
  Sums narrowed, skipped;
  narrowed.from_vector(sums.to_vector<int8_t>(shift));
  skipped.from_vector(skip);
  return aie::add(narrowed, skipped).template to_vector<Out>(skipShift);
}

/// The three rows under a 3 x 3 kernel. Edge 0 lacks the one above, and edge 2 the one below.
template <typename T, int Stride>
struct Window {
  static constexpr int kSide = 3, kTaps = kSide * kSide;

  const T *rows[kSide];
  int width, channels, edge;

  /// Gives `visit` each tap's number, its row, the first pixel that it meets there for the outputs
  /// from `x`, and which of its pixels are inside the row.
  template <typename Visit>
  __aie_inline void forEachTap(int x, Visit visit) const {
    const int top = edge == 0 ? 1 : 0, bottom = edge == 2 ? 2 : kSide;
    for (int step = 0; step < kSide; ++step) {
      const int first = x * Stride + step - 1;
      const auto inside = insideRow<Stride>(first, width);
      for (int y = top; y < bottom; ++y)
        visit(y * kSide + step, Row(rows[y], width, channels), first, inside);
    }
  }

  /// Weights are [O/8][I/8][3][3][8 i][8 o], of which the outputs take those from `firstChannel`.
  void convolve(const int8_t *weights, uint8_t *out, int outputs, int shift,
                int firstChannel) const {
    const int groups = channels / kGroup;
    Row(out, width / Stride, outputs).fill([&](int outGroup, int x) {
      const int8_t *ofGroup =
          weights + (firstChannel / kGroup + outGroup) * groups * kTaps * kBlock;
      BlockProduct<T> product(noSums());
      forEachTap(x, [&](int tap, const Row<const T> &row, int first, const auto &inside) {
        const int8_t *next = ofGroup + tap * kBlock;
        row.template forEachGroup<Stride>(first, [&](const Block<T> &pixels) __aie_inline {
          product.mac(only(inside, pixels), aie::load_unaligned_v<kBlock>(next));
          next += kTaps * kBlock;
        });
      });
      return product.template to_vector<uint8_t>(shift);
    });
  }

  /// Convolves `outputs` channels from `firstInput`, each by itself. Weights are [C/8][3][3][8].
  void convolveDepthwise(const int8_t *weights, uint8_t *out, int outputs, int shift,
                         int firstChannel, int firstInput = 0) const {
    Row(out, width / Stride, outputs).fill([&](int outGroup, int x) {
      const int group = firstInput / kGroup + outGroup;
      const auto *words =
          reinterpret_cast<const int32_t *>(weights + (firstChannel + group * kGroup) * kTaps);
      Sums sums = noSums();
      forEachTap(x, [&](int tap, const Row<const T> &row, int first, const auto &inside) {
        const Block<T> pixels = only(inside, row.template load<Stride>(group, first));
        const Words low = aie::broadcast<int32_t, kBlockWords>(words[tap * kPixelWords]);
        const Words high = aie::broadcast<int32_t, kBlockWords>(words[tap * kPixelWords + 1]);
        sums = aie::mac(sums, pixels, aie::interleave_zip(low, high, 1).first.cast_to<int8_t>());
      });
      return sums.to_vector<uint8_t>(shift);
    });
  }
};

} // namespace aie_kernels
