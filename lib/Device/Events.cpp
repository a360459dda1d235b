#include "tessera/Device/Events.h"

#include "EmbeddedTables.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace tessera {

static std::vector<StringRef> parseEvents(Arch arch, TileModule module) {
  std::vector<StringRef> names;
  for (StringRef line : eventLines(arch, module)) {
    size_t number = 0;
    line.consumeInteger(10, number);
    names.resize(number);
    names.push_back(line.trim());
  }
  return names;
}

ArrayRef<StringRef> eventNames(Arch arch, TileModule module) {
  static LazyTables<StringRef> tables;
  return tables.get(arch, module, parseEvents);
}

std::optional<int> eventNumber(Arch arch, TileModule module, StringRef name) {
  ArrayRef<StringRef> names = eventNames(arch, module);
  const StringRef *found = find(names, name);
  if (name.empty() || found == names.end())
    return std::nullopt;
  return found - names.begin();
}

} // namespace tessera
