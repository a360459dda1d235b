#include "tessera/Isa/InstructionSet.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace tessera::code {

StringRef nameOf(Slot slot) {
  constexpr StringLiteral kNames[] = {"lda", "ldb", "st", "alu", "mv", "lng", "vec", "nop"};
  return kNames[static_cast<int>(slot)];
}

int Field::width() const {
  int bits = 0;
  for (BitRange range : ranges)
    bits += range.width;
  return bits;
}

std::pair<int64_t, int64_t> Field::bounds() const {
  const int64_t codes = int64_t{1} << width();
  const int64_t least = kind == Kind::Negative ? -codes : kind == Kind::Signed ? -codes / 2 : 0;
  return {least * scale, (least + codes - 1) * scale};
}

int Form::fieldNamed(StringRef fieldName) const {
  const Field *found = find_if(fields, [&](const Field &field) { return field.name == fieldName; });
  return found == fields.end() ? -1 : static_cast<int>(found - fields.begin());
}

RegisterId InstructionSet::registerNamed(StringRef name) const {
  const auto found = registerIds.find(name);
  return found == registerIds.end() ? kNoRegister : found->second;
}

const Form *InstructionSet::formNamed(StringRef name) const {
  const auto found = find_if(forms, [&](const Form &form) { return form.name == name; });
  return found == forms.end() ? nullptr : &*found;
}

ArrayRef<Form> InstructionSet::formsOf(Slot slot) const {
  const auto [first, count] = slotForms[static_cast<int>(slot)];
  return ArrayRef(forms).slice(first, count);
}

SmallVector<RegisterId, 2> InstructionSet::partsOf(RegisterId whole, Access::Part part) const {
  const Register &entry = registers[whole];
  switch (part) {
  case Access::Part::Whole:
    break;
  case Access::Part::Counters:
    // A modifier ends with its counter, and one for three dimensions is two modifiers.
    if (entry.parts.size() == 2)
      return {registers[entry.parts[0]].parts.back(), registers[entry.parts[1]].parts.back()};
    return {entry.parts.back()};
  case Access::Part::FifoBuffer:
    return {registerNamed(entry.name == "p0" ? "lf0" : "lf1")};
  case Access::Part::FifoPosition:
    return {registerNamed(entry.name == "p0" ? "r24" : "r25")};
  }
  return {whole};
}

bool InstructionSet::hasMoveBypass(RegisterId id) const {
  const StringRef kind = registers[id].name.take_while(isAlpha);
  return kind == "wh" ? arch != Arch::AIE2 : is_contained({"x", "wl", "ex", "el", "eh"}, kind);
}

} // namespace tessera::code
