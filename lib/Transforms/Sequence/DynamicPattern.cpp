#include "Transfer.h"

#include <numeric>

using namespace mlir;

namespace tessera::sequence {
namespace {

/// Each number is first held to this, so that a product of two cannot overflow.
constexpr int64_t kLargestNumber = INT32_MAX;
constexpr int kIteration = kTransferDimensions;

class LaunchEncoder {
public:
  LaunchEncoder(SequenceBuilder &builder, const RuntimePattern &pattern, const TileSpec &tile,
                DescriptorFields &fields)
      : builder(builder), pattern(pattern), tile(tile), fields(fields),
        granule(kWordBits / std::gcd(pattern.elementBits, kWordBits)) {
    llvm::copy(llvm::reverse(pattern.sizes), sizes.begin());
    llvm::copy(llvm::reverse(pattern.strides), strides.begin());
    if (pattern.sizes.empty())
      sizes[0] = *pattern.length;
    if (pattern.iteration) {
      sizes[kIteration] = pattern.iteration->size;
      strides[kIteration] = pattern.iteration->stride;
      fields.set(BdField::IterationCurrent, pattern.iteration->current);
    }
  }

  LogicalResult encode() {
    for (int index = 0; index <= kIteration; ++index)
      checkShape(index);
    encodeLength();
    Scalar isLinear = linearity();
    for (int index = 0; index < kTransferDimensions; ++index)
      encodeDimension(index, isLinear);
    encodeIteration();
    return success(isLegal);
  }

private:
  void require(Scalar condition, const Twine &message) {
    isLegal = isLegal && succeeded(builder.require(condition, message));
  }

  Scalar words(Scalar elements) const {
    return elements / granule * (granule * pattern.elementBits / kWordBits);
  }
  Scalar fillsWords(Scalar elements) const { return equal(elements % granule, 0); }

  static std::string nameOf(StringRef quantity, int index) {
    return llvm::formatv("the {0} of dimension {1}", quantity, index);
  }

  void checkShape(int index) {
    Scalar size = sizes[index];
    Scalar stride = strides[index];
    require(between(size, 1, kLargestNumber),
            nameOf("size", index) + " must be from 1 to 2^31 - 1");
    Scalar isSingle = equal(size, 1);
    require(between(stride, index == kIteration ? 0 : select(isSingle, 0, 1), kLargestNumber),
            nameOf("stride", index) + " must be positive and below 2^31");
    if (index > 0) {
      require(fillsWords(stride), nameOf("stride", index) + " must be a multiple of 4 bytes");
      return;
    }
    require(fillsWords(size), "the innermost size must be a multiple of 4 bytes");
    if (pattern.elementBits != kWordBits)
      require(isSingle | equal(stride, 1),
              "the innermost stride must be 1 unless elements are 32 bits wide");
  }

  /// Stores `amount` less `bias`, or 0 where the field is not used.
  void store(BdField field, Scalar isUnused, Scalar amount, int64_t bias, const Twine &what) {
    if (isUnused.is(1))
      return;
    int64_t limit = tile.bdLayout.max(field) + bias;
    Scalar value = select(isUnused, 0, amount - bias);
    require(atMost(value, limit - bias), what + " must be at most " + Twine(limit));
    fields.set(field, value);
  }

  void encodeLength() {
    Scalar plane = sizes[0] * sizes[1];
    require(atMost(plane, UINT32_MAX), "the length must be below 2^32 elements");
    Scalar elements = plane * sizes[2];
    if (pattern.length)
      require(equal(*pattern.length, elements),
              "len must be the product of the three innermost sizes");
    require(atMost(elements, INT64_MAX / pattern.elementBits), "the length is too large");
    store(BdField::Length, 0, words(elements), 0, "the length in words");
  }

  /// Decided at launch if need be, so that the same numbers always give the same descriptor.
  Scalar linearity() const {
    Scalar isLinear = equal(strides[0], 1);
    Scalar inside = sizes[0];
    for (int index = 1; index < kTransferDimensions; ++index) {
      Scalar isSingle = equal(sizes[index], 1);
      Scalar follows = isShim(tile.kind) ? isSingle | equal(strides[index], inside)
                                         : isSingle & equal(strides[index], 0);
      isLinear = isLinear & follows;
      if (index + 1 < kTransferDimensions)
        inside = inside * sizes[index];
    }
    return isLinear;
  }

  void encodeDimension(int index, Scalar isLinear) {
    if (index + 1 < kTransferDimensions)
      store(ofDimension(BdField::D0Wrap, index), isLinear,
            index ? sizes[index] : words(sizes[index]), 0,
            nameOf("size", index) + (index ? "" : " in words"));
    if (index == 0 && pattern.elementBits != kWordBits)
      return;
    Scalar neverSteps = index ? equal(sizes[index], 1) : equal(strides[index], 0);
    store(ofDimension(BdField::D0Step, index), isLinear | neverSteps, words(strides[index]), 1,
          nameOf("stride", index) + " in words");
  }

  void encodeIteration() {
    Scalar isSingle = equal(sizes[kIteration], 1);
    Scalar stays = isSingle | equal(strides[kIteration], 0);
    store(BdField::IterationWrap, stays, sizes[kIteration], 1, "the outermost (iteration) size");
    store(BdField::IterationStep, stays, words(strides[kIteration]), 1,
          "the outermost (iteration) stride in words");
  }

  SequenceBuilder &builder;
  const RuntimePattern &pattern;
  const TileSpec &tile;
  DescriptorFields &fields;
  int64_t granule; ///< The fewest elements that fill whole words.
  std::array<Scalar, kIteration + 1> sizes{1, 1, 1, 1}; ///< Innermost first.
  std::array<Scalar, kIteration + 1> strides{1, 0, 0, 0};
  bool isLegal = true;
};

} // namespace

LogicalResult encodeAtLaunch(SequenceBuilder &builder, const RuntimePattern &pattern,
                             const TileSpec &tile, DescriptorFields &fields) {
  if (!pattern.padding.empty())
    return builder.error() << "is padded, so its length, sizes and strides must be constants";
  if (pattern.sizes.size() > kIteration + 1)
    return builder.error() << "has " << pattern.sizes.size() << " dimensions, but with a run-time "
                           << "size, stride or length it can have " << kIteration + 1;
  return LaunchEncoder(builder, pattern, tile, fields).encode();
}

} // namespace tessera::sequence
