#include "tessera/Isa/Bundle.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace tessera::code {
namespace {

using Bits = unsigned __int128;

uint64_t extractBits(Bits bits, BitRange range) {
  return static_cast<uint64_t>(bits >> range.low) & maskTrailingOnes<uint64_t>(range.width);
}

std::optional<int32_t> decodeField(const Field &field, uint64_t bits) {
  uint64_t code = 0;
  int width = 0;
  for (BitRange range : field.ranges) {
    code |= extractBits(bits, range) << width;
    width += range.width;
  }
  auto value = static_cast<int64_t>(code);
  switch (field.kind) {
  case Field::Kind::Register:
    if (code >= field.registers->byCode.size() || field.registers->byCode[code] == kNoRegister)
      return std::nullopt;
    return field.registers->byCode[code];
  case Field::Kind::Unsigned:
    break;
  case Field::Kind::Signed:
    value = SignExtend64(code, width);
    break;
  case Field::Kind::Negative:
    value -= int64_t{1} << width;
    break;
  }
  return static_cast<int32_t>(value * field.scale);
}

uint64_t encodeField(const Field &field, int32_t value) {
  auto code = static_cast<uint64_t>(int64_t{value} / field.scale);
  if (field.registers) {
    // Of a register's two codes, compilers write the higher.
    const std::vector<RegisterId> &ids = field.registers->byCode;
    code = ids.rend() - find(reverse(ids), value) - 1;
  }
  uint64_t bits = 0;
  for (BitRange range : field.ranges) {
    bits |= (code & maskTrailingOnes<uint64_t>(range.width)) << range.low;
    code >>= range.width;
  }
  return bits;
}

std::optional<Instruction> decodeAs(const Form &form, uint64_t bits) {
  Instruction instruction{&form};
  for (auto [field, value] : zip(form.fields, instruction.values)) {
    const std::optional<int32_t> decoded = decodeField(field, bits);
    if (!decoded)
      return std::nullopt;
    value = *decoded;
  }
  return instruction;
}

/// Masks overlap: a code that no register has in one form selects another.
std::optional<Instruction> decodeSlot(const InstructionSet &set, Slot slot, uint64_t bits) {
  for (const Form &form : set.formsOf(slot))
    if ((bits & form.mask) == form.value)
      if (std::optional<Instruction> instruction = decodeAs(form, bits))
        return instruction;
  return std::nullopt;
}

SmallVector<Operand, 8> operandsOf(const InstructionSet &set, const Instruction &instruction,
                                   ArrayRef<Access> accesses) {
  SmallVector<Operand, 8> operands;
  for (const Access &access : accesses) {
    const RegisterId whole = access.field < 0 ? access.fixed : instruction.values[access.field];
    for (RegisterId id : set.partsOf(whole, access.part)) {
      const bool isReached = access.bypass != Bypass::Move || set.hasMoveBypass(id);
      operands.push_back({access.name, id, access.stage, isReached ? access.bypass : Bypass::None});
    }
  }
  return operands;
}

} // namespace

SmallVector<Operand, 8> Instruction::reads(const InstructionSet &set) const {
  return operandsOf(set, *this, form->reads);
}

SmallVector<Operand, 8> Instruction::writes(const InstructionSet &set) const {
  return operandsOf(set, *this, form->writes);
}

bool Bundle::alwaysLeaves() const {
  return any_of(instructions, [](const Instruction &one) {
    return one.form->mnemonic == "j" || one.form->mnemonic == "ret";
  });
}

int announcedBytes(const InstructionSet &set, uint8_t first) {
  constexpr unsigned kLengthBits = 0xf;
  for (const BundleLayout &layout : set.layouts)
    if (((first ^ layout.value) & layout.mask & kLengthBits) == 0)
      return layout.bytes;
  return set.layouts.front().bytes;
}

std::optional<Bundle> decode(const InstructionSet &set, ArrayRef<uint8_t> code) {
  Bits bits = 0;
  for (uint8_t byte : reverse(code.take_front(kMaxBundleBytes)))
    bits = bits << 8 | byte;
  for (const BundleLayout &layout : set.layouts) {
    if ((bits & layout.mask) != layout.value || code.size() < static_cast<size_t>(layout.bytes))
      continue;
    Bundle bundle{&layout};
    for (const BundleLayout::Place &place : layout.places)
      if (auto instruction = decodeSlot(set, place.slot, extractBits(bits, place.bits)))
        bundle.instructions.push_back(*instruction);
    if (bundle.instructions.size() == layout.places.size())
      return bundle;
  }
  return std::nullopt;
}

void encode(const Bundle &bundle, std::vector<uint8_t> &code) {
  Bits bits = bundle.layout->value;
  for (auto [place, instruction] : zip_equal(bundle.layout->places, bundle.instructions)) {
    uint64_t slotBits = instruction.form->value;
    for (auto [field, value] : zip(instruction.form->fields, instruction.values))
      slotBits |= encodeField(field, value);
    bits |= Bits{slotBits} << place.bits.low;
  }
  for (int index = 0; index < bundle.bytes(); ++index, bits >>= 8)
    code.push_back(static_cast<uint8_t>(bits));
}

std::optional<uint32_t> targetOf(const Instruction &instruction) {
  const Form &form = *instruction.form;
  if (form.slot != Slot::Lng || !form.mnemonic.starts_with("j"))
    return std::nullopt;
  return instruction.valueOf("i");
}

} // namespace tessera::code
