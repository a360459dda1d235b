#include "Transfer.h"

#include "Views.h"
#include "WriteBd.h"

#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Support/WarningNames.h"

using namespace mlir;

namespace tessera::sequence {
namespace {

/// A shim's address has this many bits.
constexpr int64_t kLargestOffsetBytes = (int64_t{1} << 48) - 1;

SmallVector<Scalar, 4> scalarsOf(SequenceBuilder &builder, ArrayRef<OpFoldResult> values) {
  return llvm::map_to_vector<4>(values, [&](OpFoldResult value) { return builder.scalar(value); });
}

FailureOr<unsigned> argumentNumberOf(SequenceBuilder &builder, Value memory) {
  auto argument = dyn_cast<BlockArgument>(memory);
  if (!argument || !isa<aie::RuntimeSequenceOp>(argument.getOwner()->getParentOp()))
    return builder.error() << "uses memory that is not an argument of the sequence, or a cast or "
                              "contiguous view of one";
  return argument.getArgNumber();
}

LogicalResult patchWith(SequenceBuilder &builder, Scalar address, Value memory,
                        Scalar offsetBytes) {
  FailureOr<unsigned> number = argumentNumberOf(builder, memory);
  if (succeeded(number))
    builder.patch(address, *number, offsetBytes);
  return number;
}

class TransferWriter {
public:
  TransferWriter(SequenceBuilder &builder, Transfer &transfer)
      : builder(builder), transfer(transfer), tile(builder.device.spec(transfer.tile)) {}

  LogicalResult write() {
    if (transfer.lengthSlot)
      transfer.pattern.continueOutermost();
    const RuntimePattern &pattern = transfer.pattern;
    if (pattern.elementBits <= 0)
      return builder.error() << "moves " << transfer.memory.getType()
                             << ", whose elements have no size";
    FailureOr<Origin> origin = originOf(builder, transfer.memory);
    if (failed(origin) ||
        failed(builder.require(between(pattern.offset, 0, kLargestOffsetBytes),
                               "the offset must not be negative, and must be below 2^48")))
      return failure();
    Scalar ownBits = pattern.offset * pattern.elementBits;
    Scalar offsetBits = ownBits + origin->offsetBits;
    if (failed(builder.require(atMost(0, origin->offsetBits),
                               "a view must not start before its buffer")) ||
        failed(builder.require(equal(offsetBits % kWordBits, 0),
                               "the transfer must start at a multiple of 4 bytes")) ||
        failed(encodePattern()) || failed(checkEnd(origin->memory, offsetBits)))
      return failure();
    int64_t ownBytes = transfer.writesOffset ? ownBits.constant().value_or(0) / 8 : 0;
    return success(succeeded(writeDescriptor({ownBytes, transfer.burstBytes, transfer.axCache})) &&
                   succeeded(writeAddress(origin->memory, offsetBits / 8)) &&
                   succeeded(addParameters()));
  }

private:
  Scalar addressOfWord(int word) const {
    return builder.address(transfer.tile,
                           transfer.id * tile.bd.stride + (tile.bd.base + kWordBytes * word));
  }
  Scalar addressOf(BdField field) const { return addressOfWord(tile.bdLayout.place(field).word); }

  LogicalResult encodePattern() {
    DescriptorFields &fields = transfer.fields;
    fields.set(BdField::Valid, 1);
    if (aie::PacketInfoAttr packet = transfer.packet) {
      if (!packet.getPktId())
        return builder.error() << "has a packet header without an id; give it a pkt_id";
      fields.set(BdField::PacketEnable, 1);
      fields.set(BdField::PacketId, *packet.getPktId());
      fields.set(BdField::PacketType, packet.getPktType());
    }
    std::optional<AccessPattern> shape = transfer.pattern.constantShape();
    if (!shape)
      return encodeAtLaunch(builder, transfer.pattern, tile, fields);
    llvm::Expected<Descriptor> encoded = encodeTransfer(*shape, tile);
    if (!encoded)
      return builder.error() << "cannot be encoded: " << toString(encoded.takeError());
    for (int index = 0; index < kBdFieldCount; ++index)
      if (auto field = static_cast<BdField>(index); (*encoded)[field])
        fields.set(field, (*encoded)[field]);
    return success();
  }

  /// A host program may pass a longer buffer than the sequence declares, so that is only doubted.
  LogicalResult checkEnd(Value memory, Scalar offsetBits) {
    const std::optional<int64_t> bytes = bytesOf(cast<BaseMemRefType>(memory.getType()));
    const RuntimePattern &pattern = transfer.pattern;
    auto argument = dyn_cast<BlockArgument>(memory);
    if (!bytes || (argument && !(offsetBits.constant() && pattern.constantShape())))
      return success();
    Scalar endBytes = (offsetBits + pattern.extent() * pattern.elementBits) / 8;
    if (!endBytes.constant())
      return builder.require(atMost(endBytes, *bytes), "the transfer must end within the " +
                                                           Twine(*bytes) + " bytes of its buffer");
    if (*endBytes.constant() <= *bytes)
      return success();
    if (!argument)
      return builder.error() << "ends at byte " << *endBytes.constant() << " of a buffer of "
                             << *bytes << "; shorten the transfer, or enlarge the buffer";
    if (builder.overrunArguments.insert(argument).second)
      warnAt(builder.getLoc(), Warning::HostOverrun)
          << "this transfer ends at byte " << *endBytes.constant() << " of argument "
          << argument.getArgNumber() << ", but " << memory.getType() << " has " << *bytes
          << "; shorten the transfer, or declare the length that the host passes";
    return success();
  }

  LogicalResult writeDescriptor(const WriteBdExtras &extras) {
    const DescriptorFields &fields = transfer.fields;
    std::optional<int64_t> id = transfer.id.constant();
    if (failed(builder.require(between(transfer.id, 0, tile.bds - 1),
                               "the descriptor id must be from 0 to " + Twine(tile.bds - 1))))
      return failure();
    // Encoding here too lets an error name the user's op.
    FailureOr<BdWords> fixed = descriptorWords(builder, transfer.tile, fields.fixed, extras);
    if (failed(fixed))
      return failure();
    if (id)
      createWriteBd(builder, transfer.tile, static_cast<int>(*id), fields.fixed, extras);
    SmallVector<Scalar> words(fixed->begin(), fixed->end());
    for (auto [field, value] : fields.variable) {
      const BdLayout::Place &place = tile.bdLayout.place(field);
      words[place.word] = words[place.word] + value * (int64_t{1} << place.bits.low);
    }
    for (auto [index, word] : llvm::enumerate(words))
      if (!id || !word.constant())
        builder.write(addressOfWord(static_cast<int>(index)), word);
    return success();
  }

  LogicalResult writeAddress(Value memory, Scalar offsetBytes) {
    if (auto buffer = memory.getDefiningOp<aie::BufferOp>())
      return pointAt(buffer, offsetBytes);
    if (!isShim(tile.kind))
      return builder.error() << "is on a " << nameOf(tile.kind)
                             << ", so it must move an aie.buffer; only a shim reaches host memory";
    return patchWith(builder, addressOf(BdField::Address), memory, offsetBytes);
  }

  LogicalResult pointAt(aie::BufferOp buffer, Scalar offsetBytes) {
    FailureOr<TileOffset> start = builder.locate(buffer);
    if (failed(start))
      return failure();
    std::optional<Window> window = builder.device.dmaWindow(transfer.tile, start->tile);
    if (!window || isShim(tile.kind))
      return builder.error() << llvm::formatv(
                 "moves a buffer of tile {0}, which the DMA of tile {1} cannot reach", start->tile,
                 transfer.tile);
    if (start->tile != transfer.tile && !tile.reachesNeighbours(transfer.channel))
      return builder.error() << llvm::formatv(
                 "moves a buffer of tile {0}, but channel {1} of tile {2} reaches only that tile's "
                 "own memory; use a lower channel",
                 start->tile, transfer.channel, transfer.tile);
    if (start->offset % kWordBytes)
      return builder.error() << "moves a buffer at address " << start->offset
                             << ", but a DMA starts at a multiple of 4 bytes";
    Scalar address = offsetBytes + start->offset;
    if (failed(builder.require(between(address, 0, tile.memoryBytes - 1),
                               "the transfer must start inside the tile's memory")))
      return failure();
    BitField bits = tile.bdLayout.place(BdField::Address).bits;
    Scalar target = addressOf(BdField::Address);
    builder.maskWrite(target,
                      (address + window->addressBase) / kWordBytes * (int64_t{1} << bits.low),
                      bits.mask());
    return success();
  }

  LogicalResult addParameters() {
    if (!transfer.offsetSlot && !transfer.lengthSlot)
      return success();
    if (!isShim(tile.kind) || !transfer.id.constant())
      return builder.error() << "takes a scratchpad parameter, which needs a shim descriptor whose "
                                "id is a constant";
    int64_t elementBits = transfer.pattern.elementBits;
    if (transfer.offsetSlot)
      builder.updateFromScratchpad(*addressOf(BdField::Address).constant(), ScratchpadFunction::Mul,
                                   *transfer.offsetSlot, elementBits / 8);
    return transfer.lengthSlot ? addLengthParameter() : success();
  }

  LogicalResult addLengthParameter() {
    constexpr StringLiteral kRule = "its length and its length_unit must both be multiples of 16 "
                                    "bytes: the update clears two low bits";
    int64_t unitBits = transfer.lengthUnit * transfer.pattern.elementBits;
    if (unitBits % (kUpdateAlignment * kWordBits) ||
        transfer.fields.fixed[BdField::Length] % kUpdateAlignment)
      return builder.error() << "has a length parameter, so " << kRule;
    for (auto [field, words] : transfer.fields.variable)
      if (field == BdField::Length)
        (void)builder.require(equal(words % kUpdateAlignment, 0),
                              "a transfer has a length parameter, so " + kRule);
    if (unitBits / kWordBits > UINT32_MAX)
      return builder.error() << "has a length_unit of " << unitBits / kWordBits
                             << " words, which no descriptor can hold";
    if (std::optional<AccessPattern> shape = transfer.pattern.constantShape();
        shape && !shape->isContiguous() && shape->dimensions.size() == kTransferDimensions)
      if (int64_t step = shape->dimensions[1].size * shape->dimensions[2].size;
          transfer.lengthUnit % step)
        return builder.error() << "has a length_unit of " << transfer.lengthUnit
                               << ", but the added length continues its outermost dimension, whose "
                               << "step is " << step << " elements; use a multiple of that";
    builder.updateFromScratchpad(*addressOf(BdField::Length).constant(), ScratchpadFunction::Mul,
                                 *transfer.lengthSlot,
                                 (unitBits / kWordBits) >> transfer.lengthShift);
    return success();
  }

  SequenceBuilder &builder;
  Transfer &transfer;
  const TileSpec &tile;
};

} // namespace

RuntimePattern RuntimePattern::of(SequenceBuilder &builder, aiex::DmaMemcpyNdOp op) {
  RuntimePattern pattern{.elementBits = tessera::elementBits(op.getMemref().getType()),
                         .sizes = scalarsOf(builder, op.getMixedSizes()),
                         .strides = scalarsOf(builder, op.getMixedStrides())};
  for (auto [offset, stride] :
       llvm::zip(scalarsOf(builder, op.getMixedOffsets()), pattern.strides)) {
    // With strides held to the same, the sum cannot wrap round to a number that looks legal.
    if (!offset.constant())
      (void)builder.require(between(offset, 0, INT32_MAX),
                            "a run-time offset must be from 0 to 2^31 - 1");
    pattern.offset = pattern.offset + offset * stride;
  }
  return pattern;
}

FailureOr<RuntimePattern> RuntimePattern::of(SequenceBuilder &builder, aie::DmaBdOp op) {
  RuntimePattern pattern{.elementBits = tessera::elementBits(op.getBuffer().getType()),
                         .sizes = scalarsOf(builder, op.getMixedSizes()),
                         .strides = scalarsOf(builder, op.getMixedStrides())};
  if (OpFoldResult offset = op.getMixedOffset())
    pattern.offset = builder.scalar(offset);
  auto type = cast<BaseMemRefType>(op.getBuffer().getType());
  if (OpFoldResult length = op.getMixedLen())
    pattern.length = builder.scalar(length);
  else if (pattern.sizes.empty() && type.hasStaticShape())
    pattern.length = type.getNumElements();
  else if (pattern.sizes.empty())
    return op.emitOpError() << "needs a len, since its buffer has no static shape";
  for (aie::BdPadLayoutAttr pad : op.getPadDimensions().value_or(ArrayRef<aie::BdPadLayoutAttr>()))
    pattern.padding.emplace_back(pad.getConstPadBefore(), pad.getConstPadAfter());
  if (pattern.padding.size() > std::min<size_t>(pattern.sizes.size(), kTransferDimensions) &&
      (pattern.padding.size() != pattern.sizes.size() ||
       pattern.padding.front() != std::pair(0L, 0L)))
    return op.emitOpError() << "pads " << pattern.padding.size() << " dimensions, but only those "
                            << "among its three innermost sizes can be padded";
  if (auto iteration = op.getIterationAttr())
    pattern.iteration = {iteration.getSize(), iteration.getStride(), iteration.getCurrent()};
  return pattern;
}

Scalar RuntimePattern::extent() const {
  Scalar end = sizes.empty() ? *length : 1;
  for (auto [size, stride] : llvm::zip(sizes, strides))
    end = end + (size - 1) * stride;
  return iteration ? end + Scalar(iteration->size - 1) * iteration->stride : end;
}

void RuntimePattern::continueOutermost() {
  if (sizes.empty())
    return;
  while (sizes.size() < kTransferDimensions) {
    sizes.insert(sizes.begin(), 1);
    strides.insert(strides.begin(), 0);
  }
  const size_t third = sizes.size() - kTransferDimensions;
  const auto moveOut = [&](size_t from, Scalar moves, int64_t strideLeft) {
    sizes[third] = select(moves, sizes[from], sizes[third]);
    strides[third] = select(moves, strides[from], strides[third]);
    sizes[from] = select(moves, 1, sizes[from]);
    strides[from] = select(moves, strideLeft, strides[from]);
  };
  for (size_t from : {third + 1, third + 2}) {
    // Consecutive elements need no move: a longer length just goes on.
    const bool isInnermost = from == third + 2;
    Scalar steps = atMost(2, sizes[from]);
    if (isInnermost)
      steps = steps & atMost(2, strides[from]);
    if (!isInnermost || elementBits == kWordBits)
      moveOut(from, steps & equal(sizes[third], 1), isInnermost);
  }
}

std::optional<AccessPattern> RuntimePattern::constantShape() const {
  SmallVector<int64_t, 8> numbers;
  for (const Scalar &each : llvm::concat<const Scalar>(sizes, strides)) {
    if (!each.constant())
      return std::nullopt;
    numbers.push_back(*each.constant());
  }
  if (length && !length->constant())
    return std::nullopt;
  AccessPattern shape =
      AccessPattern::ofTransfer(elementBits, 0, ArrayRef(numbers).take_front(sizes.size()),
                                ArrayRef(numbers).drop_front(sizes.size()));
  if (length)
    shape.length = length->constant();
  if (iteration)
    shape.iteration = *iteration;
  for (auto [dimension, pad] : llvm::zip(llvm::reverse(shape.dimensions), llvm::reverse(padding)))
    std::tie(dimension.padBefore, dimension.padAfter) = pad;
  return shape;
}

void DescriptorFields::set(BdField field, Scalar value) {
  if (std::optional<int64_t> number = value.constant())
    fixed[field] = *number;
  else
    variable.emplace_back(field, value);
}

LogicalResult checkLength(SequenceBuilder &builder, const AccessPattern &pattern) {
  if (!pattern.length || pattern.dimensions.empty() || pattern.isPadded())
    return success();
  Scalar spanned = 1;
  for (const Dimension &dimension : pattern.dimensions)
    spanned = spanned * dimension.size;
  if (spanned.is(*pattern.length))
    return success();
  return builder.error() << "has len " << *pattern.length << ", but its sizes span "
                         << *spanned.constant() << " elements; the outermost of four dimensions "
                         << "does not count, since repeat_count steps through it";
}

FailureOr<std::pair<unsigned, Scalar>> argumentBehind(SequenceBuilder &builder, Value view) {
  FailureOr<Origin> origin = originOf(builder, view);
  if (failed(origin))
    return failure();
  FailureOr<unsigned> number = argumentNumberOf(builder, origin->memory);
  if (failed(number))
    return failure();
  return std::pair(*number, origin->offsetBits / 8);
}

LogicalResult patchWithView(SequenceBuilder &builder, Scalar address, Value view,
                            Scalar offsetBytes) {
  FailureOr<std::pair<unsigned, Scalar>> start = argumentBehind(builder, view);
  if (succeeded(start))
    builder.patch(address, start->first, offsetBytes + start->second);
  return start;
}

bool issuesToken(aiex::DmaMemcpyNdOp copy, DmaChannel channel) {
  return !copy->hasAttr(kContinuedAttr) &&
         (copy.getIssueToken() || channel.direction == DmaDirection::S2MM);
}

LogicalResult writeTransfer(SequenceBuilder &builder, Transfer transfer) {
  return TransferWriter(builder, transfer).write();
}

} // namespace tessera::sequence
