#include "tessera/Analysis/CoreFootprint.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/TileUses.h"
#include "tessera/Dialect/UserNames.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Solvers/Pack/Packer.h"
#include "tessera/Support/WarningNames.h"
#include "tessera/Transforms/Layout/Passes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace tessera {
#define GEN_PASS_DEF_ASSIGNBUFFERADDRESSES
#include "tessera/Transforms/Layout/Passes.h.inc"

namespace {

enum class Scheme : uint8_t { FirstThatFits, BankAware, Sequential };

FailureOr<Scheme> schemeNamed(StringRef name, Location loc) {
  if (name.empty())
    return Scheme::FirstThatFits;
  if (name == "bank-aware")
    return Scheme::BankAware;
  if (name == "basic-sequential")
    return Scheme::Sequential;
  return emitError(loc) << "unknown allocation scheme '" << name
                        << "'; use bank-aware or basic-sequential";
}

/// The layout of one tile. `plan` only reads the IR.
class TileMemory {
public:
  aie::TileOp tile;
  aie::CoreOp core;
  SmallVector<aie::BufferOp> buffers;
  /// No scheme was named, and the bank-aware layout does not fit.
  bool fellBack = false;

  LogicalResult plan(Scheme fallback, int budget, FootprintMeter &meter);
  void apply();

private:
  LogicalResult addItem(Operation *owner, PackItem item, int pinAlignment);
  LogicalResult addBuffer(aie::BufferOp buffer, Scheme scheme);
  LogicalResult addStack(const CoreFootprint &footprint);
  int64_t stackBytesBelowPins(const CoreFootprint &footprint);
  LogicalResult refuseOverlaps();
  LogicalResult pack(Scheme scheme);
  LogicalResult refuseOverflow(BankCrossing crossing, bool gaveUp);
  std::string tileName() { return describeTile(tile); }

  const TileSpec *spec = nullptr;
  PackProblem problem;
  SmallVector<Operation *> owners; ///< By item: the core, if there is one, and then the buffers.
  Packing packing;
  bool isBanked = false;
};

LogicalResult TileMemory::addItem(Operation *owner, PackItem item, int pinAlignment) {
  auto refuse = [&] { return emitError(owner->getLoc()) << item.name << " of " << tileName(); };
  if (item.bank && (*item.bank < 0 || *item.bank >= spec->banks))
    return refuse() << " asks for bank " << *item.bank << ", but the banks are 0 to "
                    << spec->banks - 1;
  if (item.address) {
    int64_t address = *item.address;
    if (address < 0 || item.bytes > spec->memoryBytes - address)
      return refuse() << " takes " << item.bytes << " bytes from address " << address
                      << ", but the memory runs from 0 to " << spec->memoryBytes
                      << "; change the address, or leave it out";
    if (address % pinAlignment != 0)
      return refuse() << " has address " << address << ", which is not a multiple of "
                      << pinAlignment << "; round it"
                      << (owner == core ? "" : ", or set 'aligned = false'");
    if (item.bank && *item.bank != address / spec->bankBytes())
      return refuse() << " asks for bank " << *item.bank << ", but its address " << address
                      << " is in bank " << address / spec->bankBytes() << "; drop one of the two";
  }
  problem.items.push_back(std::move(item));
  owners.push_back(owner);
  return success();
}

LogicalResult TileMemory::addBuffer(aie::BufferOp buffer, Scheme scheme) {
  std::optional<int64_t> bytes = bytesOf(buffer.getType());
  if (!bytes || *bytes > INT32_MAX)
    return buffer.emitOpError() << "of type " << buffer.getType() << " cannot fit the "
                                << spec->memoryBytes << " bytes of " << tileName();
  PackItem item{("buffer '" + *buffer.getSymName() + "'").str(), *bytes, alignmentOf(buffer, *spec),
                buffer.getAddress(), buffer.getMemBank()};
  // Designs name this scheme to get known addresses, which hosts and control packets then use.
  if (scheme == Scheme::Sequential && buffer.getAligned())
    item.alignment = spec->bufferAlignment;
  // Front ends that lay out memory themselves write bank 0 beside any address.
  if (scheme != Scheme::BankAware && item.bank == 0 && item.address >= spec->bankBytes()) {
    warnAt(buffer.getLoc(), Warning::IgnoredBank)
        << item.name << " keeps its address " << *item.address << ", which is not in bank "
        << *item.bank << "; correct its mem_bank, or leave it out";
    item.bank.reset();
  }
  // Older compilers left no gaps, and wrote no `aligned = false`.
  const bool followsAnother =
      item.address && llvm::any_of(buffers, [&](aie::BufferOp other) {
        return other != buffer && other.getAddress() &&
               *item.address - *other.getAddress() == bytesOf(other.getType());
      });
  return addItem(buffer, std::move(item),
                 buffer.getAligned() && !followsAnother ? spec->bufferAlignment : 1);
}

/// A stack whose size is ours to choose gives up its spare room to buffers with given addresses.
int64_t TileMemory::stackBytesBelowPins(const CoreFootprint &footprint) {
  int64_t bytes = footprint.stackBytes;
  if (core.getStackSize() || (core.getStackBank() && !core.getStackAddress()))
    return bytes;
  int64_t least = std::max<int64_t>(kDefaultStackBytes, footprint.allocaBytes);
  for (aie::BufferOp buffer : buffers) {
    int64_t room = int64_t{buffer.getAddress().value_or(0)} - core.getStackAddress().value_or(0);
    if (room >= least)
      bytes = std::min(bytes, room);
  }
  return bytes;
}

LogicalResult TileMemory::addStack(const CoreFootprint &footprint) {
  if (footprint.allocaBytes > std::min<int64_t>(footprint.stackBytes, spec->memoryBytes)) {
    InFlightDiagnostic error = emitError(core.getLoc()) << "the core of " << tileName() << " keeps "
                                                        << footprint.allocaBytes;
    if (footprint.allocaBytes > spec->memoryBytes)
      error << " bytes on its stack, but the tile has " << spec->memoryBytes
            << "; use smaller arrays";
    else
      error << " bytes on a stack of " << footprint.stackBytes
            << "; raise stack_size, or leave it out to have it measured";
    error.attachNote(footprint.largestAlloca->getLoc()) << "the largest array on the stack";
    return error;
  }
  int alignment = deviceOf(core).archSpec().stackAlignment;
  PackItem stack{"the stack", stackBytesBelowPins(footprint), alignment, core.getStackAddress(),
                 core.getStackBank()};
  if (!stack.address && !stack.bank)
    stack.address = 0;
  problem.freeBytes = footprint.staticBytes;
  return addItem(core, std::move(stack), alignment);
}

LogicalResult TileMemory::refuseOverlaps() {
  std::optional<std::pair<int, int>> overlap = findOverlappingPins(problem);
  if (!overlap)
    return success();
  auto describe = [&](int index) {
    const PackItem &item = problem.items[index];
    return llvm::formatv("{0} at {1:x}..{2:x}", item.name, *item.address,
                         *item.address + item.bytes - 1)
        .str();
  };
  auto [lower, upper] = *overlap;
  InFlightDiagnostic error = emitError(owners[upper]->getLoc())
                             << describe(upper) << " overlaps " << describe(lower) << " on "
                             << tileName() << "; change an address, or leave it out";
  error.attachNote(owners[lower]->getLoc()) << problem.items[lower].name << " is declared here";
  return error;
}

LogicalResult TileMemory::refuseOverflow(BankCrossing crossing, bool gaveUp) {
  int64_t total = problem.freeBytes;
  for (const PackItem &item : problem.items)
    total += item.bytes;
  auto largest = std::ranges::max_element(
      problem.items, {}, [](const PackItem &item) { return std::pair(!item.address, item.bytes); });
  InFlightDiagnostic error = emitError(owners[largest - problem.items.begin()]->getLoc())
                             << tileName() << " is out of memory: it needs " << total
                             << " bytes and has " << spec->memoryBytes;
  if (total > spec->memoryBytes)
    error << "; use smaller buffers or shallower fifos, or move some to another tile";
  else if (crossing == BankCrossing::Forbidden)
    error << ", but bank-aware allocation keeps each buffer within a bank of " << spec->bankBytes()
          << "; name no scheme to let buffers cross banks";
  else
    error << (gaveUp ? ", but the search gave up before it found a layout that meets"
                     : ", but no layout meets")
          << " the alignment and the given addresses and banks; leave some out"
          << (gaveUp ? ", or raise --placement-budget" : "");
  return error << describeMemory(problem, crossing);
}

LogicalResult TileMemory::pack(Scheme scheme) {
  std::optional<Packing> found;
  if (scheme != Scheme::Sequential)
    found = packByBank(problem);
  isBanked = found || scheme == Scheme::BankAware;
  if (!isBanked)
    found = packSequentially(problem);
  if (!found) {
    BankCrossing crossing = isBanked ? BankCrossing::Forbidden : BankCrossing::Allowed;
    PackSearchResult search = searchPacking(problem, crossing);
    if (!search.packing)
      return refuseOverflow(crossing, search.gaveUp);
    found = std::move(search.packing);
  }
  fellBack = scheme == Scheme::FirstThatFits && !isBanked;
  packing = std::move(*found);
  return success();
}

LogicalResult TileMemory::plan(Scheme fallback, int budget, FootprintMeter &meter) {
  spec = &deviceOf(tile).spec(tile.getCoord());
  if (spec->memoryBytes == 0)
    return (core ? core : buffers.front())->emitOpError()
           << "is on " << tileName() << ", which has no memory; use a core tile or a mem tile";
  problem = {spec->memoryBytes, spec->banks};
  problem.budget = budget;
  FailureOr<Scheme> scheme = fallback;
  if (std::optional<StringRef> name = tile.getAllocationScheme())
    scheme = schemeNamed(*name, tile.getLoc());
  if (failed(scheme) || (core && failed(addStack(meter.measure(core)))))
    return failure();
  for (aie::BufferOp buffer : buffers)
    if (failed(addBuffer(buffer, *scheme)))
      return failure();
  return success(succeeded(refuseOverlaps()) && succeeded(pack(*scheme)));
}

void TileMemory::apply() {
  if (core && !core.getStackSize() && problem.items.front().bytes != kDefaultStackBytes)
    core.setStackSize(problem.items.front().bytes);
  if (core && !problem.items.front().address)
    core.setStackAddress(packing.front());
  if (llvm::all_of(buffers, [](aie::BufferOp buffer) { return buffer.getAddress().has_value(); }))
    return;
  for (auto [owner, item, address] : llvm::zip_equal(owners, problem.items, packing)) {
    auto buffer = dyn_cast<aie::BufferOp>(owner);
    if (!buffer)
      continue;
    buffer.setAddress(address);
    int bank = std::min<int>(address / spec->bankBytes(), spec->banks - 1);
    buffer.setMemBank(isBanked ? bank : item.bank);
  }
}

void nameAnonymousBuffers(aie::DeviceOp device, ArrayRef<aie::BufferOp> buffers) {
  llvm::StringSet<> taken;
  for (aie::BufferOp buffer : buffers)
    taken.insert(buffer.getSymName().value_or(""));
  if (!taken.contains(""))
    return;
  for (auto symbol : device.getOps<SymbolOpInterface>())
    taken.insert(symbol.getName());
  int number = 0;
  for (aie::BufferOp buffer : buffers) {
    // The suffix keeps the name apart from the kernels' globals, since the linker sees it.
    const StringRef variable = variableOf(buffer.getLoc());
    const auto isPlain = [](char c) { return llvm::isAlnum(c) || c == '_'; };
    if (std::string name = (variable + "_buf").str(); !buffer.getSymName() && !variable.empty() &&
                                                      llvm::all_of(variable, isPlain) &&
                                                      taken.insert(name).second)
      buffer.setSymName(name);
    while (!buffer.getSymName())
      if (std::string name = "_anonymous" + std::to_string(number++); !taken.contains(name))
        buffer.setSymName(name);
  }
}

void warnOfFallback(ArrayRef<aie::TileOp> tiles) {
  InFlightDiagnostic warning = warnAt(tiles.front()->getLoc(), Warning::SharedBanks)
                               << "the buffers of " << (tiles.size() == 1 ? "tile " : "tiles ");
  llvm::interleaveComma(tiles, warning, [&](aie::TileOp tile) { warning << tile.getCoord(); });
  warning << " do not fit the bank-aware layout, so they may share or cross banks; give such a "
             "tile allocation_scheme = \"basic-sequential\" to accept that";
}

struct AssignBufferAddressesPass : impl::AssignBufferAddressesBase<AssignBufferAddressesPass> {
  using Base::Base;

  LogicalResult gather(llvm::MapVector<TileCoord, TileMemory> &memories) {
    SmallVector<aie::BufferOp> buffers;
    WalkResult walked = getOperation().walk([&](Operation *op) -> WalkResult {
      if (!isa<aie::BufferOp, aie::CoreOp>(op))
        return success();
      FailureOr<TileCoord> coord = placedCoordOf(op, op->getOperand(0));
      if (failed(coord))
        return failure();
      TileMemory &memory = memories[*coord];
      if (!memory.tile || !memory.tile.getAllocationScheme())
        memory.tile = op->getOperand(0).getDefiningOp<aie::TileOp>();
      auto buffer = dyn_cast<aie::BufferOp>(op);
      if (!buffer) {
        memory.core = cast<aie::CoreOp>(op);
        return success();
      }
      if (!isa<aie::DeviceOp>(op->getParentOp()))
        return op->emitOpError("must be declared in the device, a core or an aie.memtile_dma, or "
                               "with an initial value in another DMA program; move it there");
      memory.buffers.push_back(buffer);
      buffers.push_back(buffer);
      return success();
    });
    nameAnonymousBuffers(getOperation(), buffers);
    return failure(walked.wasInterrupted());
  }

  void runOnOperation() override {
    FailureOr<Scheme> scheme = schemeNamed(allocScheme, getOperation().getLoc());
    llvm::MapVector<TileCoord, TileMemory> memories;
    if (failed(scheme) || failed(gather(memories)))
      return signalPassFailure();
    for (auto tile : getOperation().getOps<aie::TileOp>())
      if (failed(schemeNamed(tile.getAllocationScheme().value_or(""), tile.getLoc())))
        return signalPassFailure();
    FootprintMeter meter(getOperation());
    for (auto &[coord, memory] : memories)
      if (failed(memory.plan(*scheme, placementBudget, meter)))
        return signalPassFailure();
    SmallVector<aie::TileOp> unbanked;
    for (auto &[coord, memory] : memories) {
      memory.apply();
      if (memory.fellBack)
        unbanked.push_back(memory.tile);
    }
    if (!unbanked.empty())
      warnOfFallback(unbanked);
  }
};

} // namespace
} // namespace tessera
