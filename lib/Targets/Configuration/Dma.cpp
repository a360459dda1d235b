// The register writes of a static DMA program: its descriptors, then a task for each channel.
#include "ConfigurationParts.h"

#include "tessera/Solvers/Pattern/AccessPattern.h"
#include "tessera/Support/Error.h"

#include "llvm/Support/MathExtras.h"

using namespace mlir;

namespace tessera {
namespace {

llvm::Expected<AccessPattern> patternOf(aie::DmaBdOp bd) {
  auto sizes = bd.getConstantSizes();
  auto strides = bd.getConstantStrides();
  if (!sizes || !strides || !bd.getConstantOffset() || !bd.getConstantLen())
    return makeError("its offset, length, sizes and strides must be constants in a static program");
  AccessPattern pattern{elementBits(bd.getBufferType()), *bd.getConstantOffset()};
  pattern.length = bd.getConstantLen();
  for (auto [size, stride] : llvm::zip(*sizes, *strides))
    pattern.dimensions.push_back({size, stride});
  if (aie::BdPadLayoutArrayAttr pads = bd.getPadDimensionsAttr())
    for (auto [dimension, pad] : llvm::zip(pattern.dimensions, pads)) {
      dimension.padBefore = pad.getConstPadBefore();
      dimension.padAfter = pad.getConstPadAfter();
    }
  if (aie::BdIterationAttr iteration = bd.getIterationAttr())
    pattern.iteration = {iteration.getSize(), iteration.getStride(), iteration.getCurrent()};
  return pattern;
}

/// An AIE1 core tile adds two counters, X and Y, each times its offset, to the address. A counter
/// steps after every increment + 1 words and wraps after wrap + 1 steps. A shim is only linear.
llvm::Expected<Descriptor> encodeAie1Pattern(AccessPattern pattern, const TileSpec &spec) {
  llvm::Expected<int64_t> words = wordsOf(*pattern.length, pattern.elementBits, "the length");
  if (!words)
    return words.takeError();
  llvm::erase_if(pattern.dimensions,
                 [](const Dimension &dimension) { return dimension.size == 1; });
  if (pattern.isContiguous())
    pattern.dimensions.clear();
  Descriptor fields;
  if (spec.kind != TileKind::Core) {
    if (!pattern.dimensions.empty())
      return makeError("an AIE1 shim moves only consecutive elements; reorder them on a core tile");
    fields[BdField::Length] = *words;
    return fields;
  }
  if (pattern.dimensions.size() > 2 || (!pattern.dimensions.empty() && pattern.elementBits != 32))
    return makeError("an AIE1 core tile has two dimensions, of 32-bit elements");
  int64_t longest = spec.bdLayout.max(BdField::XWrap) + 1;
  Dimension x{longest, pattern.dimensions.empty() ? 1 : pattern.dimensions.back().stride};
  Dimension y{longest, *words > longest || x.stride == 1 ? longest * x.stride : 0};
  if (pattern.dimensions.size() == 2)
    std::tie(y, x) = std::pair(pattern.dimensions[0], pattern.dimensions[1]);
  fields[BdField::Length] = *words - 1;
  fields[BdField::XOffset] = x.stride;
  fields[BdField::XWrap] = x.size - 1;
  fields[BdField::YOffset] = y.stride;
  fields[BdField::YWrap] = y.size - 1;
  fields[BdField::YIncrement] = x.size - 1;
  return fields;
}

class ProgramWriter {
public:
  ProgramWriter(const Device &device, TileCoord tile, Configuration &steps)
      : device(device), tile(tile), spec(device.spec(tile)), steps(steps) {}

  LogicalResult addDescriptor(BdView view, bool isChained) {
    llvm::Expected<Descriptor> fields = describe(view, isChained);
    llvm::Expected<BdWords> words = fields ? spec.bdLayout.encode(*fields) : fields.takeError();
    if (!words)
      return view.bd.emitOpError() << "cannot be encoded for " << nameOf(spec.kind) << " " << tile
                                   << ": " << toString(words.takeError());
    steps.emplace_back(BlockWrite{device.address(tile, spec.bd[*view.bd.getBdId()]),
                                  {words->begin(), words->end()}});
    return success();
  }

  void addChannel(const ChannelView &view) {
    if (view.bds.empty())
      return;
    DmaChannel channel = view.channel;
    if (view.padValue)
      steps.emplace_back(Write{device.address(tile, spec.padValue[channel.index]), view.padValue});
    namespace queue = fields::task_queue;
    if (constexpr uint32_t kMode = fields::channel_control::kOutOfOrder.mask(); view.isOutOfOrder)
      steps.emplace_back(
          MaskWrite{device.address(tile, spec.controlOffset(channel)), kMode, kMode});
    const bool issuesToken = !device.isAie1() && isShim(spec.kind) &&
                             channel.direction == DmaDirection::S2MM && !view.isOutOfOrder;
    const int first = view.isOutOfOrder ? 0 : *aie::DmaBdOp(view.bds.front().bd).getBdId();
    steps.emplace_back(Write{device.address(tile, spec.queueOffset(channel)),
                             queue::kFirstBd.put(first) | queue::kRepeat.put(view.repeatCount) |
                                 queue::kIssueToken.put(issuesToken)});
    if (constexpr uint32_t kEnable = fields::channel_control::kEnable.mask(); device.isAie1())
      steps.emplace_back(
          MaskWrite{device.address(tile, spec.controlOffset(channel)), kEnable, kEnable});
  }

private:
  llvm::Expected<Descriptor> describe(BdView view, bool isChained) const {
    aie::DmaBdOp bd = view.bd;
    if (!bd.getBdId())
      return makeError("it has no bd_id; run aie-assign-bd-ids first");
    llvm::Expected<AccessPattern> pattern = patternOf(bd);
    if (!pattern)
      return pattern.takeError();
    llvm::Expected<Descriptor> result =
        device.isAie1() ? encodeAie1Pattern(*pattern, spec) : encodeStaticPattern(*pattern, spec);
    if (!result)
      return result;
    Descriptor &fields = *result;
    if (llvm::Error problem = addAddress(bd, *pattern, fields))
      return problem;
    for (aie::UseLockOp use : {view.acquire, view.release})
      if (llvm::Error problem = use ? addLock(use, fields) : llvm::Error::success())
        return problem;

    fields[BdField::Valid] = 1;
    std::optional<int> next = bd.getNextBdId();
    if (!next && view.next)
      next = BdView::of(*view.next).bd.getBdId();
    if (!isChained)
      next.reset();
    fields[BdField::UseNext] = next.has_value();
    fields[BdField::NextBd] = next.value_or(0);
    if (view.packet) {
      fields[BdField::PacketEnable] = 1;
      fields[BdField::PacketType] = view.packet->type;
      fields[BdField::PacketId] = view.packet->id;
    }
    fields[BdField::OutOfOrderId] = bd.getOutOfOrderId().value_or(0);
    if (isShim(spec.kind)) {
      fields[BdField::Burst] = device.burstCode(bd.getBurstLength()).value_or(-1);
      fields[BdField::AxCache] = bd.getAxcache().value_or(kDefaultAxCache);
    }
    return result;
  }

  llvm::Expected<Window> windowOnto(Value bufferOrLock) const {
    std::optional<TileCoord> owner = coordOf(ownerOf(bufferOrLock));
    if (std::optional<Window> window = owner ? device.dmaWindow(tile, *owner) : std::nullopt)
      return *window;
    return makeError("it uses a buffer or a lock that this tile's DMA cannot reach");
  }

  llvm::Error addAddress(aie::DmaBdOp bd, const AccessPattern &pattern, Descriptor &fields) const {
    int64_t bytes = pattern.offset * pattern.elementBits / 8;
    if (isShim(spec.kind)) {
      // Without an address, the host patches one in.
      if (auto external = bd.getBuffer().getDefiningOp<aie::ExternalBufferOp>())
        bytes += external.getAddress().value_or(0);
      fields[BdField::Address] = llvm::Lo_32(bytes);
      fields[BdField::AddressMid] = llvm::Hi_32(bytes);
    } else {
      auto buffer = bd.getBuffer().getDefiningOp<aie::BufferOp>();
      if (!buffer || !buffer.getAddress())
        return makeError("it needs an aie.buffer with an address; run aie-assign-buffer-addresses");
      llvm::Expected<Window> window = windowOnto(buffer);
      if (!window)
        return window.takeError();
      bytes += window->addressBase + *buffer.getAddress();
      fields[BdField::Address] = bytes / kWordBytes;
    }
    if (bytes % kWordBytes)
      return makeError("it starts at byte address {0}, which is not a multiple of 4", bytes);
    return llvm::Error::success();
  }

  llvm::Error addLock(aie::UseLockOp use, Descriptor &fields) const {
    auto lock = use.getLock().getDefiningOp<aie::LockOp>();
    std::optional<int64_t> value = constantOf(use.getValue());
    if (!lock || !lock.getLockID() || !value)
      return makeError("it needs a constant on an aie.lock with an id; run aie-assign-lock-ids");
    // Negated, this would turn into a wait for an exact count.
    if (use.getAction() == LockAction::AcquireGreaterEqual && *value < 0)
      return makeError("it acquires at least {0} of a lock; give the amount without a sign",
                       *value);
    llvm::Expected<Window> window = windowOnto(lock);
    if (!window)
      return window.takeError();
    fields[use.isRelease() && !device.isAie1() ? BdField::ReleaseId : BdField::AcquireId] =
        window->lockBase + *lock.getLockID();
    if (use.isRelease()) {
      fields[BdField::ReleaseValue] = *value;
      fields[BdField::ReleaseEnable] = fields[BdField::UseReleaseValue] = device.isAie1();
    } else {
      fields[BdField::AcquireValue] = use.getAction() == LockAction::Acquire ? *value : -*value;
      // The hardware would read "at least 0" as "exactly 0".
      const bool asksNothing = use.getAction() == LockAction::AcquireGreaterEqual && *value == 0;
      fields[BdField::AcquireEnable] = use.getAcqEn() && !asksNothing;
      fields[BdField::UseAcquireValue] = device.isAie1();
    }
    return llvm::Error::success();
  }

  const Device &device;
  TileCoord tile;
  const TileSpec &spec;
  Configuration &steps;
};

} // namespace

LogicalResult configureDmaProgram(Operation *program, Configuration &steps) {
  FailureOr<TileCoord> tile = placedCoordOf(program, program->getOperand(0));
  if (failed(tile))
    return failure();
  ProgramWriter writer(deviceOf(program), *tile, steps);
  const SmallVector<ChannelView> channels = channelsOf(program);
  llvm::SmallPtrSet<Block *, 8> unchained;
  for (const ChannelView &channel : channels)
    if (channel.isOutOfOrder)
      unchained.insert_range(llvm::map_range(channel.bds, [](BdView bd) { return bd.block; }));
  // Descriptors that no channel starts with count too: a sequence may queue them.
  WalkResult walked = program->walk([&](aie::DmaBdOp bd) {
    Block *block = bd->getBlock();
    return WalkResult(writer.addDescriptor(BdView::of(*block), !unchained.contains(block)));
  });
  if (walked.wasInterrupted())
    return failure();
  for (const ChannelView &channel : channels)
    writer.addChannel(channel);
  return success();
}

} // namespace tessera
