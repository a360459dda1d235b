// The text of the files in data/.
#pragma once

#include "tessera/Device/Basics.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <mutex>
#include <vector>

namespace tessera {

/// The lines of one module's section. None if the architecture has no table.
llvm::SmallVector<llvm::StringRef, 0> registerLines(Arch arch, TileModule module);
llvm::SmallVector<llvm::StringRef, 0> eventLines(Arch arch, TileModule module);

/// One table per architecture and module, each parsed when first asked for.
template <typename Entry>
class LazyTables {
public:
  llvm::ArrayRef<Entry> get(Arch arch, TileModule module,
                            std::vector<Entry> (*parse)(Arch, TileModule)) {
    Table &table = tables[static_cast<int>(arch) - 1][static_cast<int>(module)];
    std::call_once(table.parsed, [&] { table.entries = parse(arch, module); });
    return table.entries;
  }

private:
  struct Table {
    std::once_flag parsed;
    std::vector<Entry> entries;
  };
  Table tables[static_cast<int>(Arch::AIE2PS)][static_cast<int>(TileModule::MemTile) + 1];
};

} // namespace tessera
