#include "tessera/Formats/ProgramMemory.h"

#include "tessera/Formats/StandIn.h"
#include "tessera/Formats/Stores.h"
#include "tessera/Isa/Listing.h"

#include "llvm/Support/Endian.h"

#include <map>

using namespace llvm;

namespace tessera {

template <typename Step>
static std::vector<ProgramMemory> collectPrograms(ArrayRef<Step> steps, const Device &device) {
  const TileSpec &core = device.spec(TileKind::Core);
  std::vector<ProgramMemory> programs;
  std::map<TileCoord, size_t> latest;
  for (const Step &step : steps)
    forEachStore(step, [&](const MaskWrite &store) {
      const auto [tile, offset] = device.splitAddress(store.address);
      const uint32_t address = offset - core.programOffset;
      if (!device.contains(tile) || device.kindOf(tile) != TileKind::Core ||
          address >= static_cast<uint32_t>(core.programBytes))
        return;
      if (!latest.contains(tile) || (address == 0 && store.mask == kWholeWord)) {
        latest[tile] = programs.size();
        programs.push_back({tile});
      }
      std::vector<uint8_t> &bytes = programs[latest[tile]].bytes;
      bytes.resize(std::max<size_t>(bytes.size(), address + kWordBytes));
      support::endian::write32le(&bytes[address],
                                 afterStore(support::endian::read32le(&bytes[address]), store));
    });
  return programs;
}

bool ProgramMemory::isStandIn() const {
  return support::endian::read32le(bytes.data()) == kStandInMagic;
}

std::vector<ProgramMemory> programsWritten(ArrayRef<ConfigStep> steps, const Device &device) {
  return collectPrograms(steps, device);
}

std::vector<ProgramMemory> programsWritten(ArrayRef<Instruction> steps, const Device &device) {
  return collectPrograms(steps, device);
}

const Device *deviceOfCode(ArrayRef<ConfigStep> steps) {
  // It has every other NPU's tiles, at the same addresses.
  const Device *widest = Device::named("npu2");
  for (const ProgramMemory &program : programsWritten(steps, *widest))
    if (!program.isStandIn())
      if (const std::optional<Arch> arch = code::architectureOf(program.bytes))
        return *arch == widest->arch ? widest : Device::named("npu1");
  return nullptr;
}

} // namespace tessera
