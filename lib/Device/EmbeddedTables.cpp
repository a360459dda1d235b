#include "EmbeddedTables.h"

using namespace llvm;

namespace tessera {
namespace {

const char kAie1Registers[] = {
#embed "../../data/registers-aie1.txt" suffix(, 0)
};
const char kAie2Registers[] = {
#embed "../../data/registers-aie2.txt" suffix(, 0)
};
const char kAie2pRegisters[] = {
#embed "../../data/registers-aie2p.txt" suffix(, 0)
};
const char kAie1Events[] = {
#embed "../../data/events-aie1.txt" suffix(, 0)
};
const char kAie2Events[] = {
#embed "../../data/events-aie2.txt" suffix(, 0)
};
const char kAie2pEvents[] = {
#embed "../../data/events-aie2p.txt" suffix(, 0)
};

SmallVector<StringRef, 0> section(ArrayRef<const char *> tables, Arch arch, TileModule module) {
  constexpr StringLiteral kHeadings[] = {"[core]\n", "[memory]\n", "[shim]\n", "[memtile]\n"};
  SmallVector<StringRef, 0> lines;
  size_t index = static_cast<size_t>(arch) - static_cast<size_t>(Arch::AIE1);
  if (index < tables.size()) {
    StringRef rest = StringRef(tables[index]).split(kHeadings[static_cast<int>(module)]).second;
    rest.split("\n[").first.split(lines, '\n', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  }
  return lines;
}

} // namespace

SmallVector<StringRef, 0> registerLines(Arch arch, TileModule module) {
  return section({kAie1Registers, kAie2Registers, kAie2pRegisters}, arch, module);
}

SmallVector<StringRef, 0> eventLines(Arch arch, TileModule module) {
  return section({kAie1Events, kAie2Events, kAie2pEvents}, arch, module);
}

} // namespace tessera
