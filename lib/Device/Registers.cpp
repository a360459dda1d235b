#include "tessera/Device/Registers.h"

#include "EmbeddedTables.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace tessera {

static RegisterField parseField(StringRef text) {
  auto [name, position] = text.split(':');
  auto [low, width] = position.split(':');
  RegisterField field{name, {}};
  to_integer(low, field.bits.low, 10);
  to_integer(width, field.bits.width, 10);
  return field;
}

static std::vector<Register> parseRegisters(Arch arch, TileModule module) {
  std::vector<Register> registers;
  for (StringRef line : registerLines(arch, module)) {
    SmallVector<StringRef, 16> words;
    line.split(words, ' ');
    Register &entry = registers.emplace_back(Register{words[1], module});
    to_integer(words[0], entry.offset, 16);
    to_integer(words[2], entry.resetValue, 16);
    append_range(entry.fields, map_range(drop_begin(words, 3), parseField));
  }
  return registers;
}

template <typename Entry>
static const Entry *findNamed(ArrayRef<Entry> entries, StringRef name) {
  const Entry *found =
      find_if(entries, [&](const Entry &entry) { return entry.name.equals_insensitive(name); });
  return found == entries.end() ? nullptr : found;
}

const RegisterField *Register::field(StringRef fieldName) const {
  return findNamed<RegisterField>(fields, fieldName);
}

ArrayRef<Register> registersOf(Arch arch, TileModule module) {
  static LazyTables<Register> tables;
  return tables.get(arch, module, parseRegisters);
}

const Register *registerNamed(Arch arch, TileModule module, StringRef name) {
  return findNamed(registersOf(arch, module), name);
}

const Register *registerAt(Arch arch, TileKind kind, uint32_t offset) {
  for (TileModule module : modulesOf(kind)) {
    ArrayRef<Register> registers = registersOf(arch, module);
    const Register *found =
        partition_point(registers, [&](const Register &entry) { return entry.offset < offset; });
    if (found != registers.end() && found->offset == offset)
      return found;
  }
  return nullptr;
}

ArrayRef<TileModule> modulesOf(TileKind kind) {
  static constexpr TileModule kCore[] = {TileModule::Core, TileModule::Memory};
  static constexpr TileModule kMem[] = {TileModule::MemTile};
  static constexpr TileModule kShim[] = {TileModule::Shim};
  if (kind == TileKind::Core)
    return kCore;
  return kind == TileKind::Mem ? kMem : kShim;
}

} // namespace tessera
