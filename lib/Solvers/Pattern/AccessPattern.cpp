#include "tessera/Solvers/Pattern/AccessPattern.h"

#include "tessera/Support/Error.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace tessera {
namespace {

/// Builds a descriptor. Dimensions count from the inside, as the hardware's do.
class PatternEncoder {
public:
  PatternEncoder(const AccessPattern &pattern, const TileSpec &tile)
      : pattern(pattern), tile(tile), layout(tile.bdLayout) {}

  llvm::Expected<Descriptor> linear() {
    if (llvm::Error error = encodeLength())
      return error;
    if (llvm::Error error = encodeIteration())
      return error;
    return descriptor;
  }

  llvm::Expected<Descriptor> forTransfer() {
    for (int index = 0; index < kTransferDimensions; ++index) {
      Dimension current = dimension(index);
      // Nothing counts past the outermost dimension, so only its padding needs to know its size.
      bool needsWrap = index + 1 < kTransferDimensions || current.padBefore || current.padAfter;
      if (llvm::Error error = encodeDimension(index, needsWrap, index == 0 || current.size > 1))
        return error;
    }
    return linear();
  }

  llvm::Expected<Descriptor> forStaticProgram() {
    for (int index = 0; index < std::ssize(pattern.dimensions); ++index)
      if (llvm::Error error = encodeDimension(index, index + 1 < tile.dimensions, true))
        return error;
    return linear();
  }

private:
  Dimension dimension(int index) const {
    return index < std::ssize(pattern.dimensions) ? pattern.dimensions.end()[-1 - index]
                                                  : Dimension{};
  }

  /// Stores `amount` less `bias`.
  llvm::Error set(BdField field, int64_t amount, const llvm::Twine &what, llvm::StringRef unit,
                  int64_t bias = 0) {
    if (amount - bias > layout.max(field))
      return makeError("{0} is {1}{2}, but a descriptor of a {3} holds at most {4}", what, amount,
                       unit, nameOf(tile.kind), layout.max(field) + bias);
    descriptor[field] = amount - bias;
    return llvm::Error::success();
  }

  llvm::Error setWords(BdField field, int64_t elements, const llvm::Twine &what, int64_t bias = 0) {
    llvm::Expected<int64_t> words = wordsOf(elements, pattern.elementBits, what);
    return words ? set(field, *words, what, " words", bias) : words.takeError();
  }

  /// The innermost dimension counts words, and the others count what is inside them.
  llvm::Error setCount(BdField first, int index, int64_t count, llvm::StringRef what) {
    BdField field = ofDimension(first, index);
    if (index == 0)
      return setWords(field, count, "the " + what + " of dimension 0");
    return set(field, count, "the " + what + " of dimension " + llvm::Twine(index), "");
  }

  llvm::Error encodeStep(int index) {
    Dimension current = dimension(index);
    // Elements that are not words can only be consecutive, and a single step is never taken.
    if (index == 0 && pattern.elementBits != kWordBits)
      return llvm::Error::success();
    if (current.size == 1 &&
        (current.stride <= 0 || current.stride * pattern.elementBits % kWordBits))
      return llvm::Error::success();
    return setWords(ofDimension(BdField::D0Step, index), current.stride,
                    "the stride of dimension " + llvm::Twine(index), 1);
  }

  llvm::Error encodeDimension(int index, bool needsWrap, bool needsStep) {
    Dimension current = dimension(index);
    if (needsWrap && index < kTransferDimensions)
      if (llvm::Error error = setCount(BdField::D0Wrap, index, current.size, "size"))
        return error;
    if (needsStep)
      if (llvm::Error error = encodeStep(index))
        return error;
    if (!current.padBefore && !current.padAfter)
      return llvm::Error::success();
    if (index >= kTransferDimensions)
      return makeError("dimension {0} is padded, but only the innermost {1} can be", index,
                       kTransferDimensions);
    if (llvm::Error error =
            setCount(BdField::D0PadBefore, index, current.padBefore, "leading padding"))
      return error;
    return setCount(BdField::D0PadAfter, index, current.padAfter, "trailing padding");
  }

  llvm::Error encodeLength() {
    int64_t spanned = 1;
    for (const Dimension &each : pattern.dimensions)
      if (llvm::MulOverflow(spanned, each.padBefore + each.size + each.padAfter, spanned))
        return makeError("the product of the sizes does not fit in 64 bits");
    return setWords(BdField::Length, pattern.length.value_or(spanned), "the length");
  }

  llvm::Error encodeIteration() {
    const Iteration &iteration = pattern.iteration;
    if (!iteration.moves()) {
      if (iteration.size > tile.maxRepeat + 1)
        return makeError("the outermost size is {0}, but a task of a {1} runs at most {2} times",
                         iteration.size, nameOf(tile.kind), tile.maxRepeat + 1);
      return llvm::Error::success();
    }
    descriptor[BdField::IterationCurrent] = iteration.current;
    if (llvm::Error error =
            set(BdField::IterationWrap, iteration.size, "the outermost (iteration) size", "", 1))
      return error;
    return setWords(BdField::IterationStep, iteration.stride, "the outermost (iteration) stride",
                    1);
  }

  const AccessPattern &pattern;
  const TileSpec &tile;
  const BdLayout &layout;
  Descriptor descriptor;
};

/// Sizes and strides stay far from the end of 64 bits, so that products of two cannot overflow.
constexpr int64_t kLargestQuantity = int64_t{1} << 40;

llvm::Error checkDimension(const Dimension &dimension, int index, int64_t elementBits) {
  if (dimension.size < 1 || dimension.size > kLargestQuantity)
    return makeError("the size of dimension {0} is {1}, but must be between 1 and 2^40", index,
                     dimension.size);
  if (dimension.stride < (dimension.size > 1 ? 1 : -kLargestQuantity))
    return makeError("the stride of dimension {0} is {1}, but must be positive; only the outermost "
                     "of four dimensions can repeat with a stride of 0",
                     index, dimension.stride);
  if (dimension.stride > kLargestQuantity)
    return makeError("the stride of dimension {0} is {1}, which no descriptor can hold", index,
                     dimension.stride);
  if (index > 0)
    return llvm::Error::success();
  if (elementBits != kWordBits && dimension.size > 1 && dimension.stride != 1)
    return makeError("the innermost stride is {0}, but must be 1 for {1}-bit elements, since a DMA "
                     "steps through 32-bit words",
                     dimension.stride, elementBits);
  return wordsOf(dimension.size, elementBits, "the innermost size").takeError();
}

llvm::Error checkIteration(const Iteration &iteration) {
  if (iteration.size < 1 || iteration.size > kLargestQuantity)
    return makeError("the outermost (iteration) size is {0}, but must be between 1 and 2^40",
                     iteration.size);
  if (iteration.size > 1 && iteration.stride < 0)
    return makeError("the outermost (iteration) stride is {0}, but cannot be negative",
                     iteration.stride);
  if (iteration.current < 0 || iteration.current >= iteration.size)
    return makeError("the current iteration is {0}, but must be below the size, {1}",
                     iteration.current, iteration.size);
  return llvm::Error::success();
}

/// The rules that static programs and runtime sequences share.
llvm::Error checkQuantities(const AccessPattern &pattern, const TileSpec &tile) {
  if (tile.bds == 0)
    return makeError("a {0} has no DMA", nameOf(tile.kind));
  if (pattern.length.value_or(0) < 0)
    return makeError("the length is {0}, but cannot be negative", *pattern.length);
  if (pattern.isPadded() && !tile.bdLayout.has(BdField::D0PadBefore))
    return makeError("a {0} cannot pad; only a mem tile can", nameOf(tile.kind));
  for (auto [index, dimension] : llvm::enumerate(llvm::reverse(pattern.dimensions)))
    if (llvm::Error error = checkDimension(dimension, static_cast<int>(index), pattern.elementBits))
      return error;
  return checkIteration(pattern.iteration);
}

llvm::Error checkDimensionCount(const AccessPattern &pattern, const TileSpec &tile, int limit) {
  if (std::ssize(pattern.dimensions) <= limit)
    return llvm::Error::success();
  return makeError("the pattern has {0} dimensions, but this descriptor of a {1} has {2}",
                   pattern.dimensions.size(), nameOf(tile.kind), limit);
}

/// One run of consecutive elements, with nothing said about the other dimensions.
bool isPlainRun(const AccessPattern &pattern) {
  return pattern.isContiguous() &&
         (pattern.dimensions.empty() ||
          llvm::all_of(llvm::drop_end(pattern.dimensions),
                       [](const Dimension &outer) { return outer == Dimension{}; }));
}

llvm::Expected<Descriptor> orElseLinear(llvm::Expected<Descriptor> encoded,
                                        const AccessPattern &pattern, const TileSpec &tile) {
  if (encoded || !pattern.isContiguous())
    return encoded;
  llvm::consumeError(encoded.takeError());
  return PatternEncoder(pattern, tile).linear();
}

/// A contiguous pattern is linear even if its rows are not whole words. An innermost wrap of 0 says
/// so, and leaves the outer dimensions unused: they are kept, rounded down, as MLIR-AIE has them.
llvm::Expected<Descriptor> encodeUnalignedRows(AccessPattern pattern, const TileSpec &tile) {
  int64_t perWord = kWordBits / pattern.elementBits;
  int64_t spanned = 1;
  for (Dimension &dimension : pattern.dimensions) {
    spanned *= dimension.size;
    dimension.stride = std::max<int64_t>(dimension.stride / perWord, 1) * perWord;
  }
  AccessPattern linear{pattern.elementBits, pattern.offset, {}, pattern.iteration};
  pattern.length = linear.length = pattern.length.value_or(spanned);
  if (llvm::Error error = checkQuantities(linear, tile))
    return error;
  pattern.dimensions.back().size = 0;
  return orElseLinear(PatternEncoder(pattern, tile).forStaticProgram(), linear, tile);
}

/// Wide enough for a sum of products of sizes and strides.
using Reach = __int128;

/// The furthest of the first `count` elements that these dimensions visit. The outermost has no
/// end.
Reach furthestOf(llvm::ArrayRef<Dimension> dimensions, Reach count) {
  if (dimensions.empty())
    return 0;
  const llvm::ArrayRef<Dimension> inner = dimensions.drop_front();
  Reach perStep = 1;
  for (const Dimension &dimension : inner)
    perStep *= dimension.size;
  const Reach lastStep = (count - 1) / perStep;
  const Reach stride = dimensions.front().stride;
  const Reach inLast = lastStep * stride + furthestOf(inner, count - lastStep * perStep);
  return lastStep ? std::max(inLast, (lastStep - 1) * stride + furthestOf(inner, perStep)) : inLast;
}

} // namespace

int64_t endOfStaticPattern(const AccessPattern &pattern, const TileSpec &tile) {
  llvm::SmallVector<Dimension, 4> dimensions = pattern.dimensions;
  Reach spanned = 1;
  for (const Dimension &dimension : dimensions)
    spanned *= dimension.size;
  const Reach count = pattern.isPadded() || !pattern.length ? spanned : *pattern.length;
  if (count <= 0)
    return 0;
  // A dimension that the pattern leaves out steps by one word.
  if (dimensions.empty())
    dimensions.push_back({1, 1});
  else if (std::ssize(dimensions) < tile.dimensions)
    dimensions.insert(dimensions.begin(),
                      {1, std::max<int64_t>(kWordBits / pattern.elementBits, 1)});
  const Reach end = pattern.offset + furthestOf(dimensions, count) + 1 +
                    Reach{pattern.iteration.size - 1} * pattern.iteration.stride;
  return static_cast<int64_t>(std::min<Reach>(end, INT64_MAX));
}

AccessPattern AccessPattern::ofTransfer(int64_t elementBits, int64_t offset,
                                        llvm::ArrayRef<int64_t> sizes,
                                        llvm::ArrayRef<int64_t> strides) {
  AccessPattern pattern{.elementBits = elementBits, .offset = offset};
  if (sizes.size() > kTransferDimensions && !strides.empty())
    pattern.iteration = {sizes.consume_front(), strides.consume_front()};
  for (auto [size, stride] : llvm::zip(sizes, strides))
    pattern.dimensions.push_back({size, stride});
  return pattern;
}

bool AccessPattern::isPadded() const {
  return llvm::any_of(dimensions, [](const Dimension &dimension) {
    return dimension.padBefore || dimension.padAfter;
  });
}

bool AccessPattern::isContiguous() const {
  if (isPadded() || (!dimensions.empty() && dimensions.back().stride != 1))
    return false;
  int64_t inside = 1;
  for (const Dimension &dimension : llvm::reverse(dimensions))
    if ((dimension.size != 1 && dimension.stride != inside) ||
        llvm::MulOverflow(inside, dimension.size, inside))
      return false;
  return true;
}

llvm::Expected<int64_t> wordsOf(int64_t elements, int64_t elementBits, const llvm::Twine &what) {
  int64_t bits = 0;
  if (llvm::MulOverflow(elements, elementBits, bits))
    return makeError("{0} is {1} elements, which no descriptor can hold", what, elements);
  if (bits % kWordBits)
    return makeError("{0} is {1} elements of {2} bits, but must be a multiple of 4 bytes, since a "
                     "DMA moves 32-bit words",
                     what, elements, elementBits);
  return bits / kWordBits;
}

llvm::Error checkShape(const AccessPattern &pattern, const TileSpec &tile) {
  if (llvm::Error error = checkQuantities(pattern, tile))
    return error;
  if (llvm::Error error =
          wordsOf(pattern.length.value_or(0), pattern.elementBits, "the length").takeError())
    return error;
  for (auto [index, dimension] : llvm::enumerate(llvm::reverse(pattern.dimensions)))
    if (index > 0 || dimension.stride != 1)
      if (llvm::Error error = wordsOf(dimension.stride, pattern.elementBits,
                                      "the stride of dimension " + llvm::Twine(index))
                                  .takeError())
        return error;
  return wordsOf(pattern.iteration.stride, pattern.elementBits, "the outermost (iteration) stride")
      .takeError();
}

llvm::Expected<Descriptor> encodeTransfer(const AccessPattern &pattern, const TileSpec &tile) {
  if (llvm::Error error = checkShape(pattern, tile))
    return error;
  if (llvm::Error error = checkDimensionCount(pattern, tile, kTransferDimensions))
    return error;
  if (isPlainRun(pattern) || (isShim(tile.kind) && pattern.isContiguous()))
    return PatternEncoder(pattern, tile).linear();
  return orElseLinear(PatternEncoder(pattern, tile).forTransfer(), pattern, tile);
}

llvm::Expected<Descriptor> encodeStaticPattern(const AccessPattern &pattern, const TileSpec &tile) {
  if (llvm::Error error = checkDimensionCount(pattern, tile, tile.dimensions))
    return error;
  if (!pattern.dimensions.empty() && pattern.isContiguous() && pattern.elementBits > 0 &&
      kWordBits % pattern.elementBits == 0 &&
      pattern.dimensions.back().size % (kWordBits / pattern.elementBits))
    return encodeUnalignedRows(pattern, tile);
  if (llvm::Error error = checkQuantities(pattern, tile))
    return error;
  llvm::Expected<Descriptor> encoded = PatternEncoder(pattern, tile).forStaticProgram();
  return isShim(tile.kind) ? orElseLinear(std::move(encoded), pattern, tile) : std::move(encoded);
}

} // namespace tessera
