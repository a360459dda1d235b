#include "tessera/Targets/Core/LinkerScript.h"

#include "tessera/Dialect/Queries.h"
#include "tessera/Targets/Core/Outline.h"

#include <map>

using namespace mlir;

namespace tessera {
namespace {

/// Generous, so that a program that is too large links and can be measured.
constexpr uint32_t kProgramRegionBytes = 0x20000;

constexpr StringLiteral kSections = R"(ENTRY(__start)
SECTIONS
{
  . = 0x0;
  .text : {
    *crt0.o(.text*)
    _ctors_start = .;
    _init_array_start = .;
    KEEP(*(SORT(.init_array*)))
    _ctors_end = .;
    _init_array_end = .;
    _dtors_start = .;
    _dtors_end = .;
    *(.text*)
  } > program
  .data : { *(.data*) *(.rodata*) } > data
  .bss : { *(.bss*) } > data
)";

constexpr StringLiteral kUnloadedSections = R"(  .comment 0 : { *(.comment*) }
  .symtab 0 : { *(.symtab) }
  .shstrtab 0 : { *(.shstrtab) }
  .strtab 0 : { *(.strtab) }
  .stack_sizes 0 : { *(.stack_sizes) }
}
)";

struct Stretch {
  uint32_t address = 0;
  uint32_t bytes = 0;
};

Stretch largestGap(SmallVector<Stretch> taken, uint32_t capacity) {
  taken.push_back({capacity, 0});
  llvm::sort(taken, [](Stretch a, Stretch b) { return a.address < b.address; });
  Stretch largest;
  uint32_t free = 0;
  for (const Stretch next : taken) {
    if (next.address > free && next.address - free > largest.bytes)
      largest = {free, next.address - free};
    free = std::max(free, next.address + next.bytes);
  }
  return largest;
}

Stretch stackStretchOf(aie::CoreOp core) {
  return {static_cast<uint32_t>(core.getStackAddress().value_or(0)),
          static_cast<uint32_t>(core.getStackSize().value_or(kDefaultStackBytes))};
}

Stretch dataStretchOf(aie::CoreOp core, const CoreMemory &memory) {
  const TileCoord tile = *coordOf(core.getTile());
  SmallVector<Stretch> taken{stackStretchOf(core)};
  for (const PlacedBuffer &buffer : memory.buffersOn(tile))
    taken.push_back({buffer.address, buffer.bytes});
  return largestGap(taken, deviceOf(core).spec(tile).memoryBytes);
}

/// Scripts have quotes but no escapes.
FailureOr<std::string> quoted(StringRef name, Operation *owner) {
  if (name.find_first_of("\"\n") != StringRef::npos)
    return owner->emitOpError() << "has the name '" << name << "', which a linker script cannot "
                                << "hold; remove its quotes and line breaks";
  const bool isPlain =
      !name.empty() && !llvm::isDigit(name.front()) && name != name.upper() &&
      llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; });
  return isPlain ? name.str() : "\"" + name.str() + "\"";
}

SmallVector<StringRef> objectFilesOf(aie::CoreOp core) {
  SmallVector<StringRef> files;
  if (core.getLinkWith())
    files.push_back(*core.getLinkWith());
  if (core.getLinkFiles())
    llvm::append_range(files, core.getLinkFiles()->getAsValueRange<StringAttr>());
  return files;
}

/// `data` and `banks` count from the start of the core's own memory.
FailureOr<std::string> scriptWithRegions(aie::CoreOp core, const CoreMemory &memory, Stretch data,
                                         const std::map<int, Stretch> &banks) {
  const Device &device = deviceOf(core);
  const TileCoord tile = *coordOf(core.getTile());
  const uint32_t ownBase = device.coreWindow(tile, tile)->addressBase;
  const Stretch stack = stackStretchOf(core);

  std::string script;
  llvm::raw_string_ostream os(script);
  os << "MEMORY\n{\n"
     << llvm::formatv("  program (RX) : ORIGIN = 0, LENGTH = {0:X}\n", kProgramRegionBytes)
     << llvm::formatv("  data (!RX) : ORIGIN = {0:X}, LENGTH = {1:X}\n", ownBase + data.address,
                      data.bytes);
  for (auto [bank, room] : banks)
    os << llvm::formatv("  bank{0} : ORIGIN = {1:X}, LENGTH = {2:X}\n", bank,
                        ownBase + room.address, room.bytes);
  os << "}\n" << kSections;
  for (const int bank : llvm::make_first_range(banks))
    os << "  " << bankSectionName(bank) << " : { *(" << bankSectionName(bank) << "*) } > bank"
       << bank << "\n";
  os << kUnloadedSections
     << llvm::formatv("\n/* The stack grows upward for {0:X} bytes. */\n", stack.bytes)
     << llvm::formatv("_sp_start_value_DM_stack = {0:X};\n", ownBase + stack.address);
  for (const Window &window : device.coreWindows(tile)) {
    if (!memory.buffersOn(window.owner).empty())
      os << "\n/* The buffers of tile " << window.owner << ". */\n";
    for (const PlacedBuffer &buffer : memory.buffersOn(window.owner)) {
      FailureOr<std::string> symbol = quoted(buffer.symbol, buffer.op);
      if (failed(symbol))
        return failure();
      os << llvm::formatv("{0} = {1:X};\n", *symbol, window.addressBase + buffer.address);
    }
  }
  os << "\nPROVIDE(main = " << coreSymbol(core) << ");\n";
  for (StringRef file : objectFilesOf(core)) {
    FailureOr<std::string> path = quoted(file, core);
    if (failed(path))
      return failure();
    os << "INPUT(" << *path << ")\n";
  }
  return script;
}

} // namespace

std::string bankSectionName(int bank) { return ".aie.bank" + std::to_string(bank); }

std::string bankRoomName(aie::CoreOp core, int bank) {
  return llvm::formatv("{0}_bank{1}_sections", coreSymbol(core), bank);
}

int64_t staticDataRoomOf(aie::CoreOp core, const CoreMemory &memory) {
  return dataStretchOf(core, memory).bytes;
}

FailureOr<std::string> buildLinkerScript(aie::CoreOp core, const CoreMemory &memory) {
  const TileSpec &spec = deviceOf(core).spec(TileKind::Core);
  std::map<int, Stretch> banks;
  for (const PlacedBuffer &buffer : memory.buffersOn(*coordOf(core.getTile())))
    if (const int bank = static_cast<int>(buffer.address / spec.bankBytes());
        buffer.symbol == bankRoomName(core, bank))
      banks[bank] = {buffer.address, buffer.bytes};
  return scriptWithRegions(core, memory, dataStretchOf(core, memory), banks);
}

FailureOr<std::string> buildMeasuringScript(aie::CoreOp core, const CoreMemory &memory) {
  const TileSpec &spec = deviceOf(core).spec(TileKind::Core);
  const auto bytes = static_cast<uint32_t>(spec.memoryBytes);
  std::map<int, Stretch> banks;
  for (int bank = 0; bank < spec.banks; ++bank)
    banks[bank] = {(bank + 1) * bytes, bytes};
  return scriptWithRegions(core, memory, {0, bytes}, banks);
}

} // namespace tessera
