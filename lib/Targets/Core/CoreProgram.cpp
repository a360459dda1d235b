#include "tessera/Targets/Core/CoreProgram.h"

#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Formats/CoreElf.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/WarningNames.h"
#include "tessera/Targets/Core/LinkerScript.h"
#include "tessera/Targets/Core/Outline.h"

using namespace mlir;

namespace tessera {
namespace {

int64_t stackBytesOf(aie::CoreOp core) { return core.getStackSize().value_or(kDefaultStackBytes); }

LogicalResult checkStack(aie::CoreOp core, const StackNeed &need) {
  uint64_t alignment = deviceOf(core).archSpec().stackAlignment;
  uint64_t bytes = stackBytesFor(core, need);
  if (bytes > static_cast<uint64_t>(stackBytesOf(core)))
    return emitCoreError(core) << "needs " << bytes << " bytes of stack for start-up and "
                               << llvm::join(need.chain, " > ") << ", but has "
                               << stackBytesOf(core)
                               << "; set stack_size = " << llvm::alignTo(bytes, alignment)
                               << ", or move large arrays into buffers";
  if (!need.recursiveFunction.empty())
    warnAt(core.getLoc(), Warning::StackSize)
        << "the core of tile " << *coordOf(core.getTile()) << " recurses in '"
        << need.recursiveFunction << "', so its stack may need more than the " << bytes
        << " bytes that could be counted";
  return success();
}

LogicalResult checkStaticData(aie::CoreOp core, const MemoryImage &image,
                              const CoreMemory &memory) {
  TileOffset at = deviceOf(core).splitAddress(image.address);
  auto overlaps = [&](uint64_t address, uint64_t bytes) {
    return at.offset < address + bytes && address < at.offset + image.bytes.size();
  };
  auto complain = [&](const Twine &victim) {
    return emitCoreError(core) << "has " << image.bytes.size() << " bytes of static data at "
                               << llvm::formatv("{0:x}", at.offset).str() << " of tile " << at.tile
                               << ", on top of " << victim
                               << "; link it with the script that `tessera compile` writes";
  };
  if (at.tile == coordOf(core.getTile()) &&
      overlaps(core.getStackAddress().value_or(0), stackBytesOf(core)))
    return complain("its stack");
  const int bank = static_cast<int>(at.offset / deviceOf(core).spec(TileKind::Core).bankBytes());
  for (const PlacedBuffer &buffer : memory.buffersOn(at.tile))
    if (overlaps(buffer.address, buffer.bytes) && buffer.symbol != bankRoomName(core, bank))
      return complain("the buffer '" + buffer.symbol + "'");
  return success();
}

} // namespace

uint64_t stackBytesFor(aie::CoreOp core, const StackNeed &need) {
  // Start-up code that records no frame still saves its return address, in the smallest one.
  return need.bytes + (need.includesStartUp ? 0 : deviceOf(core).archSpec().stackAlignment);
}

InFlightDiagnostic emitCoreError(aie::CoreOp core) {
  return emitError(core.getLoc()) << "the core of tile " << *coordOf(core.getTile()) << " ";
}

LogicalResult checkScalarOnly(aie::CoreOp core, SymbolTableCollection &symbols) {
  SmallVector<Operation *> code{core};
  llvm::append_range(code, symbolsUsedBy(core, symbols));
  Operation *found = nullptr;
  for (Operation *part : code)
    part->walk([&](Operation *op) {
      if (!found && op->getName().getDialectNamespace() == "vector")
        found = op;
    });
  if (!found)
    return success();
  InFlightDiagnostic error = found->emitOpError(
      "cannot be built for the device: MLIR-AIE lowers vector ops through its "
      "aievec dialect, which Tessera lacks; move this code into a C++ kernel, or "
      "supply the core's program as elf_file");
  error.attachNote(core.getLoc()) << "in the core of tile " << *coordOf(core.getTile());
  return error;
}

LogicalResult loadElf(aie::CoreOp core, StringRef bytes, StringRef fileName,
                      const CoreMemory &memory, CoreImages &programs) {
  llvm::Expected<CoreElf> elf = readCoreElf(bytes);
  if (!elf)
    return emitCoreError(core) << "cannot load '" << fileName << "': " << toString(elf.takeError());
  if (const Device &device = deviceOf(core); elf->arch && *elf->arch != device.arch)
    return emitCoreError(core) << "cannot load '" << fileName << "': it is for "
                               << nameOf(*elf->arch) << ", but " << device.name << " has "
                               << nameOf(device.arch) << " cores; build it for those";
  auto images = loadCoreElf(*elf, deviceOf(core), *coordOf(core.getTile()));
  if (!images)
    return emitCoreError(core) << "overflows: " << toString(images.takeError());
  if (elf->stack && failed(checkStack(core, *elf->stack)))
    return failure();
  for (const MemoryImage &image : *images)
    if (failed(checkStaticData(core, image, memory)))
      return failure();
  programs.set(core, std::move(*images), std::move(elf->symbols));
  return success();
}

LogicalResult loadSuppliedElfs(aie::DeviceOp device, ElfFinder find, CoreImages &programs) {
  auto isSupplied = [](aie::CoreOp core) { return core.getElfFile().has_value(); };
  auto cores = llvm::make_filter_range(device.getOps<aie::CoreOp>(), isSupplied);
  if (cores.empty())
    return success();
  FailureOr<CoreMemory> memory = CoreMemory::of(device);
  if (failed(memory))
    return failure();
  for (aie::CoreOp core : cores) {
    llvm::Expected<std::string> path = find(*core.getElfFile());
    if (path && path->empty())
      continue;
    auto file = path ? readFile(*path) : path.takeError();
    if (!file)
      return emitCoreError(core) << "lacks its program: " << toString(file.takeError());
    if (failed(loadElf(core, (*file)->getBuffer(), *path, *memory, programs)))
      return failure();
  }
  return success();
}

} // namespace tessera
