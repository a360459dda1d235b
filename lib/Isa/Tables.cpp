// The tables in data/, and their reader. They are ours and a test reads them, so it trusts them.
#include "tessera/Isa/InstructionSet.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace tessera::code {
namespace {

const char kAie2Table[] = {
#embed "../../data/isa-aie2.txt" suffix(, 0)
};
const char kAie2pTable[] = {
#embed "../../data/isa-aie2p.txt" suffix(, 0)
};

using Cells = SmallVector<StringRef, 9>;

Cells itemsOf(StringRef list, char separator = ' ') {
  Cells items;
  if (list != "-")
    list.split(items, separator);
  return items;
}

uint64_t numberIn(StringRef text) {
  uint64_t value = 0;
  text.consumeInteger(0, value);
  return value;
}

unsigned __int128 wideNumberIn(StringRef text) {
  const APInt value(128, text.drop_front(2), 16);
  return static_cast<unsigned __int128>(value.extractBitsAsZExtValue(64, 64)) << 64 |
         value.extractBitsAsZExtValue(64, 0);
}

BitRange rangeIn(StringRef text) {
  const auto [low, width] = text.split('+');
  return {static_cast<uint8_t>(numberIn(low)), static_cast<uint8_t>(numberIn(width))};
}

Slot slotNamed(StringRef name) {
  int slot = 0;
  while (nameOf(static_cast<Slot>(slot)) != name)
    ++slot;
  return static_cast<Slot>(slot);
}

MemoryAccess memoryAccessIn(StringRef text) {
  auto [what, stage] = text.split('@');
  const MemoryAccess::Kind kind = what.consume_front("load")    ? MemoryAccess::Kind::Load
                                  : what.consume_front("store") ? MemoryAccess::Kind::Store
                                                                : MemoryAccess::Kind::Gather;
  return {kind, static_cast<uint8_t>(numberIn(what)), static_cast<uint8_t>(numberIn(stage))};
}

} // namespace

class TableReader {
public:
  TableReader(InstructionSet &set, StringRef table) : set(set), table(table) {}

  void read() {
    const std::vector<Cells> registers = section("[registers]\n");
    for (const Cells &row : registers) {
      set.registerIds[row[0]] = set.registers.size();
      set.registers.push_back({row[0], "", static_cast<int>(numberIn(row[1]))});
    }
    for (auto [row, entry] : zip(registers, set.registers))
      completeRegister(entry, row[2]);
    for (const Cells &row : section("[classes]\n"))
      addClass(row);
    for (const Cells &row : section("[bundles]\n"))
      addLayout(row);
    for (const Cells &row : section("[forms]\n"))
      addForm(row);
  }

private:
  std::vector<Cells> section(StringRef heading) const {
    std::vector<Cells> rows;
    for (StringRef line : split(table.split(heading).second.split("\n[").first.rtrim(), '\n'))
      rows.push_back(itemsOf(line, '\t'));
    return rows;
  }

  void completeRegister(Register &entry, StringRef parts) const {
    const Cells names = itemsOf(parts);
    for (StringRef name : names)
      entry.parts.push_back(set.registerNamed(name));
    const bool isScalarPair = !names.empty() && names[0].starts_with("r");
    entry.text =
        isScalarPair ? (names[1] + ":" + names[0]).str() : entry.name.split("_3d").first.lower();
  }

  void addClass(const Cells &row) {
    RegisterClass &entry = set.classes.emplace_back(row[0]);
    for (StringRef item : itemsOf(row[1])) {
      const auto [codeText, name] = item.split('=');
      const size_t code = numberIn(codeText);
      entry.byCode.resize(std::max(entry.byCode.size(), code + 1), kNoRegister);
      entry.byCode[code] = set.registerNamed(name);
    }
  }

  void addLayout(const Cells &row) {
    BundleLayout layout{static_cast<int>(numberIn(row[0])), wideNumberIn(row[1]),
                        wideNumberIn(row[2])};
    for (StringRef item : itemsOf(row[3])) {
      const auto [slot, bits] = item.split(':');
      layout.places.push_back({slotNamed(slot), rangeIn(bits)});
    }
    sort(layout.places, [](const auto &a, const auto &b) { return a.slot < b.slot; });
    set.layouts.push_back(std::move(layout));
  }

  Field fieldIn(StringRef text) const {
    const Cells cells = itemsOf(text, ':');
    Field field{cells[0]};
    const auto [kind, scale] = cells[1].split('*');
    if (scale.empty()) {
      field.registers = &*find_if(set.classes, [&](const auto &one) { return one.name == kind; });
    } else {
      field.kind = StringSwitch<Field::Kind>(kind)
                       .Case("u", Field::Kind::Unsigned)
                       .Case("s", Field::Kind::Signed)
                       .Default(Field::Kind::Negative);
      field.scale = static_cast<int>(numberIn(scale));
    }
    for (StringRef range : itemsOf(cells[2], ','))
      field.ranges.push_back(rangeIn(range));
    return field;
  }

  Access accessIn(const Form &form, StringRef text) const {
    auto [name, stage] = text.split('@');
    Access access;
    access.bypass = stage.consume_back("m")   ? Bypass::Move
                    : stage.consume_back("v") ? Bypass::Accumulator
                                              : Bypass::None;
    access.stage = numberIn(stage);
    if (name.consume_front("$")) {
      const auto [field, part] = name.split('.');
      access.field = form.fieldNamed(field);
      access.part = StringSwitch<Access::Part>(part)
                        .Case("dc", Access::Part::Counters)
                        .Case("lf", Access::Part::FifoBuffer)
                        .Case("pos", Access::Part::FifoPosition)
                        .Default(Access::Part::Whole);
    } else {
      access.fixed = set.registerNamed(name);
    }
    access.name = name;
    return access;
  }

  void addForm(const Cells &row) {
    Form form{row[0],
              static_cast<uint16_t>(set.forms.size()),
              slotNamed(row[1]),
              numberIn(row[2]),
              numberIn(row[3]),
              row[4],
              row[4].split(' ').first};
    for (StringRef item : itemsOf(row[5]))
      form.fields.push_back(fieldIn(item));
    for (StringRef item : itemsOf(row[6]))
      form.writes.push_back(accessIn(form, item));
    for (StringRef item : itemsOf(row[7]))
      form.reads.push_back(accessIn(form, item));
    for (StringRef item : itemsOf(row[8]))
      form.memory.push_back(memoryAccessIn(item));
    auto &[first, count] = set.slotForms[static_cast<int>(form.slot)];
    if (count++ == 0)
      first = form.index;
    set.forms.push_back(std::move(form));
  }

  InstructionSet &set;
  StringRef table;
};

InstructionSet::InstructionSet(Arch arch, StringRef table) : arch(arch) {
  TableReader(*this, table).read();
}

const InstructionSet *InstructionSet::of(Arch arch) {
  if (arch == Arch::AIE2) {
    static const InstructionSet set(arch, kAie2Table);
    return &set;
  }
  if (arch == Arch::AIE2P) {
    static const InstructionSet set(arch, kAie2pTable);
    return &set;
  }
  return nullptr;
}

} // namespace tessera::code
