#include "Syntax.h"
#include "tessera/Isa/Bundle.h"

using namespace llvm;

namespace tessera::code {

std::string textOf(const InstructionSet &set, const Instruction &instruction) {
  const Form &form = *instruction.form;
  std::string text;
  for (StringRef syntax = form.syntax; !syntax.empty();) {
    if (const std::optional<Placeholder> place = takePlaceholder(form, syntax)) {
      const int32_t value = instruction.values[place->field];
      text += form.fields[place->field].registers
                  ? set.registers[set.partsOf(value, place->part).front()].text
                  : itostr(value);
    } else {
      text += syntax.front();
      syntax = syntax.drop_front();
    }
  }
  return text;
}

std::string textOf(const InstructionSet &set, const Bundle &bundle) {
  return join(
      map_range(bundle.instructions, [&](const Instruction &one) { return textOf(set, one); }),
      "; ");
}

} // namespace tessera::code
