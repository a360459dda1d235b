// Splitting rests on two identities. A dimension (a * b, s) equals (a, b * s) around (b, s); and a
// pattern equals consecutive slices of its outermost dimension.

#include "tessera/Solvers/Pattern/AccessPattern.h"
#include "tessera/Support/Error.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <numeric>

namespace tessera {
namespace {

/// Nested loops, innermost first.
using Loops = llvm::SmallVector<Dimension, 6>;
using Pieces = std::vector<AccessPattern>;

/// The innermost loop stays even when it runs once, since it stands for whole words.
Loops loopsOf(const AccessPattern &pattern) {
  Loops loops;
  for (const Dimension &dimension : llvm::reverse(pattern.dimensions))
    if (loops.empty() || dimension.size > 1)
      loops.push_back(dimension.size > 1 ? dimension : Dimension{1, 1});
  if (loops.empty())
    loops.push_back({pattern.length.value_or(1), 1});
  return loops;
}

Loops withIteration(Loops loops, const Iteration &iteration) {
  if (iteration.size > 1)
    loops.push_back({iteration.size, iteration.stride});
  return loops;
}

/// Joins each loop that carries on where the one inside it ends.
Loops fused(const Loops &loops) {
  Loops result{loops.front()};
  for (const Dimension &outer : llvm::drop_begin(loops)) {
    Dimension &inner = result.back();
    int64_t span = 0;
    int64_t size = 0;
    if (!llvm::MulOverflow(inner.size, inner.stride, span) && outer.stride == span &&
        !llvm::MulOverflow(inner.size, outer.size, size))
      inner.size = size;
    else
      result.push_back(outer);
  }
  return result;
}

class Splitter {
public:
  /// `maxIteration` is 1 when the pieces may not use the iteration.
  Splitter(const TileSpec &tile, int64_t elementBits, int64_t maxIteration)
      : tile(tile), elementBits(elementBits), maxIteration(maxIteration),
        granule(kWordBits / std::gcd(elementBits, kWordBits)) {
    auto [first, end] = tile.bdsOfChannel(0);
    maxPieces = end - first;
  }

  /// The loops as written are tried first, which gives the descriptors that a reader expects.
  std::optional<Pieces> split(const Loops &loops, int64_t offset) {
    for (bool lastResort : {false, true}) {
      pieces.clear();
      smallestFactor = lastResort ? 1 : 2;
      if (cut(lastResort ? fused(loops) : loops, offset))
        return pieces;
    }
    return std::nullopt;
  }

private:
  /// The largest size of a slot, where slots 0 to 2 are dimensions and slot 3 is the iteration.
  int64_t capacity(size_t slot, int64_t stride) const {
    const BdLayout &layout = tile.bdLayout;
    if (slot == kTransferDimensions)
      return std::min(maxIteration,
                      stride ? layout.max(BdField::IterationWrap) + 1 : tile.maxRepeat + 1);
    if (stride == 0)
      return 1;
    if (slot == 0)
      return layout.max(BdField::D0Wrap) * kWordBits / elementBits;
    return slot == 1 ? layout.max(BdField::D1Wrap) : layout.max(BdField::Length);
  }

  std::optional<AccessPattern> ifLegal(Loops slots, int64_t offset) const {
    slots.resize(kTransferDimensions + 1);
    AccessPattern piece{
        elementBits, offset, {slots[2], slots[1], slots[0]}, {slots[3].size, slots[3].stride}};
    if (llvm::errorToBool(encodeTransfer(piece, tile).takeError()))
      return std::nullopt;
    return piece;
  }

  /// Deals `loop`, then `outer`, to the slots after those filled, factoring where it has to.
  std::optional<AccessPattern> deal(Loops filled, Dimension loop, llvm::ArrayRef<Dimension> outer,
                                    int64_t offset) const {
    size_t slot = filled.size();
    if (slot + outer.size() > kTransferDimensions)
      return std::nullopt;
    int64_t limit = capacity(slot, loop.stride);
    filled.push_back(loop);
    // A lone contiguous loop needs no wrap.
    if (loop.size <= limit || (slot == 0 && outer.empty()))
      if (auto piece = outer.empty() ? ifLegal(filled, offset)
                                     : deal(filled, outer.front(), outer.drop_front(), offset))
        return piece;
    if (slot + outer.size() == kTransferDimensions)
      return std::nullopt;
    // The third slot has no wrap, so a repetition, or what is too long for it, moves to the fourth.
    int64_t smallest = slot == 2 || loop.stride == 0 ? 1 : smallestFactor;
    int64_t largest = slot == 2 ? tile.bdLayout.max(BdField::D1Wrap) : limit;
    for (int64_t inner = std::min({limit, largest, loop.size - 1}); inner >= smallest; --inner) {
      int64_t outerStride = 0;
      if (loop.size % inner || (slot == 0 && inner % granule) ||
          llvm::MulOverflow(inner, loop.stride, outerStride))
        continue;
      filled.back() = inner > 1 ? Dimension{inner, loop.stride} : Dimension{1, slot == 0};
      if (auto piece = deal(filled, {loop.size / inner, outerStride}, outer, offset))
        return piece;
    }
    return std::nullopt;
  }

  std::optional<AccessPattern> inOnePiece(const Loops &loops, int64_t offset) const {
    return deal({}, loops.front(), llvm::ArrayRef(loops).drop_front(), offset);
  }

  /// Where to cut the outermost loop: after the longest whole number of slot-fulls that fits.
  int64_t firstSlice(Loops loops, int64_t offset) const {
    const Dimension outermost = loops.back();
    int64_t unit = loops.size() == 1 ? granule : 1;
    for (size_t slot = loops.size() - 1; slot <= kTransferDimensions; ++slot) {
      int64_t limit = capacity(slot, outermost.stride);
      if (slot == 0 && outermost.stride == 1)
        limit = tile.bdLayout.max(BdField::Length) * kWordBits / elementBits;
      limit -= limit % unit;
      if (limit < 2 || limit >= outermost.size)
        continue;
      for (int64_t size : {outermost.size - outermost.size % limit, limit}) {
        loops.back().size = size;
        if (size < outermost.size && inOnePiece(loops, offset))
          return size;
      }
    }
    return unit;
  }

  bool cut(Loops loops, int64_t offset) {
    while (loops.size() > 1 && loops.back().size == 1)
      loops.pop_back();
    if (loops.front().size == 1)
      loops.front().stride = 1;
    if (std::ssize(pieces) == maxPieces)
      return false;
    if (std::optional<AccessPattern> piece = inOnePiece(loops, offset)) {
      pieces.push_back(*piece);
      return true;
    }
    const Dimension outermost = loops.back();
    int64_t slice = firstSlice(loops, offset);
    int64_t skipped = 0;
    if (slice >= outermost.size || llvm::MulOverflow(slice, outermost.stride, skipped))
      return false;
    loops.back().size = slice;
    if (!cut(loops, offset))
      return false;
    loops.back().size = outermost.size - slice;
    return cut(loops, offset + skipped);
  }

  const TileSpec &tile;
  int64_t elementBits;
  int64_t maxIteration;
  int64_t granule; ///< The fewest elements that fill whole words.
  int64_t maxPieces = 0;
  int64_t smallestFactor = 2;
  Pieces pieces;
};

/// Splits one run of `loops`, and gives every piece the same iteration.
std::optional<Pieces> chainAround(const Loops &loops, const Iteration &iteration,
                                  const AccessPattern &pattern, const TileSpec &tile) {
  std::optional<Pieces> pieces =
      Splitter(tile, pattern.elementBits, 1).split(loops, pattern.offset);
  if (!pieces)
    return std::nullopt;
  for (AccessPattern &piece : *pieces)
    piece.iteration = iteration;
  if (llvm::errorToBool(encodeTransfer(pieces->front(), tile).takeError()))
    return std::nullopt;
  return pieces;
}

/// The shortest chain whose iteration is a factor of the outermost loop.
std::optional<Pieces> chainWithNewIteration(const Loops &loops, int64_t maxPasses,
                                            const AccessPattern &pattern, const TileSpec &tile) {
  const Dimension outermost = loops.back();
  std::optional<Pieces> best;
  for (int64_t passes = 1; passes <= maxPasses; ++passes) {
    Loops inner = loops;
    inner.back().size /= passes;
    int64_t stride = 0;
    if (outermost.size % passes || llvm::MulOverflow(inner.back().size, outermost.stride, stride))
      continue;
    auto chain = chainAround(inner, {passes, passes > 1 ? stride : 0}, pattern, tile);
    if (chain && (!best || chain->size() < best->size()))
      best = std::move(chain);
  }
  return best;
}

using Strategy = llvm::function_ref<std::optional<Pieces>()>;

llvm::Expected<Pieces> splitUnlessLegal(const AccessPattern &pattern, const TileSpec &tile,
                                        Strategy strategy) {
  llvm::Expected<Descriptor> encoded = encodeTransfer(pattern, tile);
  if (encoded)
    return Pieces{pattern};
  std::string reason = llvm::toString(encoded.takeError());
  if (pattern.isPadded() || llvm::errorToBool(checkShape(pattern, tile)))
    return llvm::createStringError(reason);
  if (std::optional<Pieces> pieces = strategy())
    return *pieces;
  auto [first, end] = tile.bdsOfChannel(0);
  return makeError("{0}, and the pattern does not split into {1} descriptors or fewer; use sizes "
                   "with small factors, or several transfers",
                   reason, end - first);
}

} // namespace

llvm::Expected<Pieces> splitIntoTasks(const AccessPattern &pattern, const TileSpec &tile) {
  if (llvm::Error error = checkShape(pattern, tile))
    return error;
  if (!pattern.isContiguous()) {
    // Two steps of each dimension need the same strides as the whole.
    AccessPattern small = pattern;
    small.iteration.size = std::min<int64_t>(small.iteration.size, 2);
    int64_t granule = kWordBits / std::gcd(pattern.elementBits, kWordBits);
    for (auto [index, dimension] : llvm::enumerate(llvm::reverse(small.dimensions)))
      dimension.size = std::min(dimension.size, index == 0 ? granule : 2);
    small.length.reset();
    if (llvm::Error error = encodeTransfer(small, tile).takeError())
      return error;
  } else if (llvm::Error error = encodeTransfer(pattern, tile).takeError()) {
    return error;
  }
  return splitUnlessLegal(pattern, tile, [&] {
    return Splitter(tile, pattern.elementBits, tile.maxRepeat + 1)
        .split(withIteration(loopsOf(pattern), pattern.iteration), pattern.offset);
  });
}

llvm::Expected<Pieces> splitIntoChain(const AccessPattern &pattern, const TileSpec &tile,
                                      std::optional<int64_t> maxPasses) {
  return splitUnlessLegal(pattern, tile, [&]() -> std::optional<Pieces> {
    Loops run = loopsOf(pattern);
    std::optional<Pieces> kept = chainAround(run, pattern.iteration, pattern, tile);
    if (!maxPasses || pattern.iteration.current != 0 || (kept && kept->size() == 1))
      return kept;
    Loops all = withIteration(run, pattern.iteration);
    auto single = Splitter(tile, pattern.elementBits, *maxPasses).split(all, pattern.offset);
    if (single && single->size() == 1)
      return single;
    return kept ? kept : chainWithNewIteration(all, *maxPasses, pattern, tile);
  });
}

} // namespace tessera
