#include "Roles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace tessera::machine {
namespace {

using RoleByName = llvm::StringSwitch<std::optional<Role>>;

bool hasPointer(const code::Form &form) {
  return form.syntax.contains("[$ptr") || form.syntax.contains("[sp") ||
         form.syntax.contains("[p2");
}

/// `r26` and `r31` have other uses too.
bool isPosition(const code::Form &form, llvm::StringRef name) {
  return name == "ptr.pos" || (name == "r26" && hasPointer(form)) ||
         (name == "r31" && form.syntax.contains("scd"));
}

std::optional<Role> roleOfSource(const code::Form &form, llvm::StringRef name) {
  if (isPosition(form, name))
    return Role::Position;
  if (name.contains("Sign"))
    return Role::Sign;
  if (hasPointer(form) && (name == "mod" || name == "dj" || name == "imm"))
    return Role::Offset;
  if (form.fieldNamed(name) < 0 && (name == "s2" || name == "s3"))
    return name == "s2" ? Role::Shift : Role::ResultShift;
  return RoleByName(name)
      .Case("acc1", Role::FirstSums)
      .Case("acc2", Role::SecondSums)
      .Case("conf", Role::Word)
      .Cases({"shft", "su"}, Role::Shift)
      .Case("crSat", Role::Saturation)
      .Case("crRnd", Role::Rounding)
      .Cases({"crSRSMode", "crUPSMode", "crPackSize", "crUnpackSize"}, Role::Size)
      .Cases({"crSCDEn", "crMCDEn"}, Role::Enable)
      .Cases({"ptr", "sp", "p2"}, Role::Pointer)
      .Cases({"ptr.lf", "sf"}, Role::Buffer)
      .Case("dp", Role::Cursor)
      .Default(std::nullopt);
}

std::optional<Role> roleOfResult(const code::Form &form, llvm::StringRef name) {
  if (isPosition(form, name))
    return Role::NewPosition;
  return RoleByName(name)
      .Cases({"srCarry", "srSS0", "srMS0"}, Role::Status)
      .Cases({"srSRS_of", "srUPS_of", "srSparse_of", "srFifo_uf"}, Role::Flags)
      .Cases({"ptr", "sp", "p2"}, Role::NewPointer)
      .Case("mod.dc", Role::Counter)
      .Cases({"ptr.lf", "sf"}, Role::NewBuffer)
      .Case("lfe", Role::NewExtra)
      .Default(std::nullopt);
}

Role following(Role role) { return static_cast<Role>(static_cast<int>(role) + 1); }

} // namespace

bool isUnmodelledFlag(llvm::StringRef name) {
  return name.starts_with("srF2") || name.starts_with("srFP") || name == "srCompr_uf" ||
         name == "srFifo_of";
}

Cast::Cast(const code::InstructionSet &set, const code::Instruction &instruction) {
  const code::Form &form = *instruction.form;
  for (const code::Operand &operand : instruction.reads(set))
    if (!operand.name.ends_with("Mask"))
      sources.push_back({Role::A, operand});
  for (const auto &[field, value] : llvm::zip(form.fields, instruction.values))
    if (field.kind != code::Field::Kind::Register)
      sources.push_back({Role::A, {field.name}, static_cast<uint32_t>(value)});
  // Registers that the form always uses are not fields, and so come last.
  std::ranges::sort(sources, {}, [&](const CastOperand &source) {
    return std::pair(form.syntax.find(("$" + source.operand.name).str()), source.operand.name);
  });
  const bool onlyLoads =
      form.memory.size() == 1 && form.memory[0].kind != code::MemoryAccess::Kind::Store;
  Role next = onlyLoads ? Role::B : Role::A;
  for (CastOperand &source : sources)
    if (const std::optional<Role> role = roleOfSource(form, source.operand.name))
      source.role = *role;
    else
      source.role = std::exchange(next, following(next));

  for (const code::Operand &operand : instruction.writes(set))
    if (!isUnmodelledFlag(operand.name) && operand.name != "dp") {
      const Role role = roleOfResult(form, operand.name).value_or(Role::Result);
      results.push_back({find(role) ? following(role) : role, operand});
    }
}

const CastOperand *Cast::find(Role role) const {
  const auto &operands = role < Role::Result ? sources : results;
  const auto *found = std::ranges::find(operands, role, &CastOperand::role);
  return found == operands.end() ? nullptr : found;
}

} // namespace tessera::machine
