#include "Array.h"

#include "Tile.h"
#include "tessera/Support/Error.h"

#include <sys/mman.h>

namespace tessera::sim {

using llvm::sys::Memory;

/// A whole number of pages on any host, and as far as an index into a core's memory can stray.
constexpr size_t kGuardBytes = size_t{256} * 1024;

llvm::Expected<std::unique_ptr<Array>> Array::create(const Device &device, const Options &options) {
  if (device.arch != Arch::AIE2 && device.arch != Arch::AIE2P)
    return makeError("the simulator models AIE2 and AIE2P, but {0} is {1}; the design can still "
                     "be compiled",
                     device.name, nameOf(device.arch));

  // One mapping, which the host fills with zeros only where it is touched.
  std::vector<size_t> sizes;
  for (int index = 0; index < device.tileCount(); ++index)
    sizes.push_back(device.spec(device.tileAt(index)).memoryBytes);
  sizes.insert(sizes.end(), 2 * device.memRows, device.spec(TileKind::Mem).memoryBytes);
  size_t total = llvm::sum_of(sizes) + (sizes.size() + 1) * kGuardBytes;
  std::error_code error;
  llvm::sys::OwningMemoryBlock mapping(
      Memory::allocateMappedMemory(total, nullptr, Memory::MF_READ, error));
  // LLVM has no flag for pages that cannot be touched.
  if (!error && mprotect(mapping.base(), total, PROT_NONE) != 0)
    error = llvm::errnoAsErrorCode();
  std::vector<llvm::MutableArrayRef<uint8_t>> memories;
  auto *next = static_cast<uint8_t *>(mapping.base());
  for (size_t index = 0; index < sizes.size() && !error; ++index) {
    next += kGuardBytes;
    memories.emplace_back(next, sizes[index]);
    error = Memory::protectMappedMemory({next, memories.back().size()},
                                        Memory::MF_READ | Memory::MF_WRITE);
    next += memories.back().size();
  }
  if (error)
    return makeError("cannot allocate the memories of {0}: {1}", device.name, error.message());
  return std::make_unique<Array>(device, options, std::move(mapping), std::move(memories));
}

Array::Array(const Device &device, const Options &options, llvm::sys::OwningMemoryBlock mapping,
             std::vector<llvm::MutableArrayRef<uint8_t>> memories)
    : mapping(std::move(mapping)), memories(std::move(memories)), device(device), options(options) {
  reset();
}

Array::~Array() = default;

void Array::reset() {
  flush();
  ++resets;
  eventUnits.clear();
  tileList.clear();
  for (int index = 0; index < device.tileCount(); ++index)
    tileList.push_back(std::make_unique<Tile>(*this, device.tileAt(index)));
  fabric.invalidate();
}

void Array::adoptNamesFor(TileCoord core, llvm::ArrayRef<uint32_t> standIn) {
  uint32_t address = device.address(core, device.spec(core).programOffset);
  auto loadsIt = [&](const Image &candidate) {
    return llvm::any_of(candidate.configuration, [&](const ConfigStep &step) {
      const auto *write = std::get_if<BlockWrite>(&step);
      return write && write->address == address &&
             llvm::ArrayRef(write->words).take_front(standIn.size()) == standIn;
    });
  };
  if (namedImage && loadsIt(*namedImage))
    return;
  for (const auto &[id, candidate] : images)
    if (loadsIt(*candidate))
      return useNamesOf(candidate);
}

void Array::useNamesOf(std::shared_ptr<const Image> source) {
  reporter.names = source->names;
  launchProbes.tell(&LaunchProbe::namesChanged);
  namedImage = std::move(source);
}

Statistics Array::totals() const {
  Statistics totals = statistics;
  totals.cycles = scheduler.now();
  totals.steps = scheduler.steps();
  totals.work = scheduler.work();
  return totals;
}

llvm::Error Array::checkAddress(uint32_t address) const {
  const auto [coord, offset] = device.splitAddress(address);
  if (!device.contains(coord))
    return makeError("address {0:x8} is in tile {1}, but {2} has {3} and {4}", address, coord,
                     device.name, counted(device.cols, "column"), counted(device.rows, "row"));
  if (offset % kWordBytes)
    return makeError("address {0:x8} is not a multiple of {1}", address, kWordBytes);
  return llvm::Error::success();
}

void Array::flushAround(TileCoord owner) {
  for (const int side : {-1, 0, 1})
    if (const TileCoord coord{owner.col + side, owner.row}; device.contains(coord))
      tile(coord).flushChannels();
}

void Array::flush() {
  for (Tile &tile : tiles()) {
    for (Channel &channel : tile.channels) {
      channel.flush();
      channel.log.cut(scheduler.now());
    }
    if (tile.core)
      tile.core->log.cut(scheduler.now());
  }
}

} // namespace tessera::sim
