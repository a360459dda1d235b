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

/// Clears the pixels of a block from `x` that lie outside a row.
template <typename T>
__aie_inline inline aie::vector<T, kBlock> insideRow(const aie::vector<T, kBlock> &block, int x,
                                                     int width) {
  if (x >= 0 && x + kBlockPixels <= width)
    return block;
  const auto firstPixels = [](int count) {
    return (1U << kPixelWords * (count < 0 ? 0 : count < kBlockPixels ? count : kBlockPixels)) - 1;
  };
  const auto inside =
      aie::mask<kBlockWords>::from_uint32(firstPixels(width - x) & ~firstPixels(-x));
  return aie::select(int32_t(0), block.template cast_to<int32_t>(), inside).template cast_to<T>();
}

/// For the few blocks that reach past an end of the array.
__attribute__((noinline)) inline Words loadOverhang(const int32_t *words, int first, int count) {
  Words block = aie::zeros<int32_t, kBlockWords>();
  for (int lane = first < 0 ? -first : 0; lane < kBlockWords && first + lane < count; ++lane)
    block.set(words[first + lane], lane);
  return block;
}

template <typename T>
struct Row {
  T *data;
  int width, groups;

  Row(T *data, int width, int channels) : data(data), width(width), groups(channels / kGroup) {}

  /// Pixels outside the row have no meaning.
  __aie_inline Block<T> load(int group, int x) const {
    const int first = group * width + x, pixels = groups * width;
    if (first >= 0 && first + kBlockPixels <= pixels)
      return aie::load_unaligned_v<kBlock>(data + first * kGroup);
    const auto *words = reinterpret_cast<const int32_t *>(data);
    return loadOverhang(words, first * kPixelWords, pixels * kPixelWords)
        .template cast_to<std::remove_const_t<T>>();
  }

  /// Every pixel from `x`, or every other one, with zeros outside the row.
  template <int Stride>
  __aie_inline Block<T> sample(int group, int x) const {
    const Block<T> block = insideRow(load(group, x), x, width);
    if constexpr (Stride == 1)
      return block;
    else
      return aie::interleave_unzip(block, sample<1>(group, x + kBlockPixels), kGroup).first;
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
};

/// Adds a 1 x 1 convolution, with the weights [I/8][8 i][8 o] of one group of outputs.
template <typename T>
__aie_inline inline Sums addPointwise(const Sums &sums, const Row<const T> &in, int x,
                                      const int8_t *weights) {
  BlockProduct<T> product(sums);
  for (int group = 0; group < in.groups; ++group)
    product.mac(in.load(group, x), aie::load_unaligned_v<kBlock>(weights + group * kBlock));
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

  /// Gives `visit` each tap's number, and the pixels that it meets for the outputs from `x`.
  template <typename Visit>
  __aie_inline void forEachTap(int group, int x, Visit visit) const {
    for (int y = edge == 0 ? 1 : 0; y < (edge == 2 ? 2 : kSide); ++y) {
      const Row row(rows[y], width, channels);
      for (int step = 0; step < kSide; ++step)
        visit(y * kSide + step, row.template sample<Stride>(group, x * Stride + step - 1));
    }
  }

  /// Weights are [O/8][I/8][3][3][8 i][8 o], of which the outputs take those from `firstChannel`.
  void convolve(const int8_t *weights, uint8_t *out, int outputs, int shift,
                int firstChannel) const {
    const int groups = channels / kGroup;
    Row(out, width / Stride, outputs).fill([&](int outGroup, int x) {
      const int8_t *next = weights + (firstChannel / kGroup + outGroup) * groups * kTaps * kBlock;
      BlockProduct<T> product(noSums());
      for (int group = 0; group < groups; ++group, next += kTaps * kBlock)
        forEachTap(group, x, [&](int tap, const Block<T> &pixels) {
          product.mac(pixels, aie::load_unaligned_v<kBlock>(next + tap * kBlock));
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
      forEachTap(group, x, [&](int tap, const Block<T> &pixels) {
        const Words low = aie::broadcast<int32_t, kBlockWords>(words[tap * kPixelWords]);
        const Words high = aie::broadcast<int32_t, kBlockWords>(words[tap * kPixelWords + 1]);
        sums = aie::mac(sums, pixels, aie::interleave_zip(low, high, 1).first.cast_to<int8_t>());
      });
      return sums.to_vector<uint8_t>(shift);
    });
  }
};

} // namespace aie_kernels
