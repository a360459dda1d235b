#include "Plan.h"

#include "Meaning.h"
#include "Roles.h"
#include "tessera/Support/Error.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

namespace tessera::machine {
namespace {

using MemoryKind = code::MemoryAccess::Kind;

/// What the instructions of a bundle share.
struct Draft {
  /// Stage 1 is the cycle of issue.
  Stage &at(int stage) { return stages[stage - 1]; }

  Place allocate(size_t bytes) {
    // No vector then straddles two lines of the host's cache.
    const size_t offset = llvm::alignTo(used, std::min<size_t>(std::bit_ceil(bytes), 64));
    used = offset + bytes;
    assert(used <= kFlightBytes);
    return Place::at(Place::Flight, offset, bytes);
  }

  const RegisterFile &file;
  uint16_t address;
  uint32_t returnAddress;
  std::vector<Cast> casts;
  std::map<int, Stage> stages;
  size_t used = 0;
};

class InstructionPlanner {
public:
  InstructionPlanner(Draft &draft, const code::Form &form, const Meaning &meaning, const Cast &cast)
      : draft(draft), file(draft.file), form(form), meaning(meaning), cast(cast) {}

  void plan();

private:
  void chooseStages();
  void placeResult(const CastOperand &result);
  void placeMemory();
  void addStep(Meaning::Function function, int stage, bool isFirst);
  Place captured(const CastOperand &source);
  void addConstant(Role role, uint32_t value);
  bool isReadByAnother(RegisterFile::Span span) const;
  size_t bytesOf(code::RegisterId id) const;
  Place &placeOf(Role role) { return common.placeOf(role); }

  Draft &draft;
  const RegisterFile &file;
  const code::Form &form;
  const Meaning &meaning;
  const Cast &cast;

  Meaning::Function prepare = nullptr, operate = nullptr;
  int prepareStage = 1, operateStage = 1;
  /// What both steps have: constants, results and the sources that were captured.
  Step common;
  size_t constants = 2;
};

bool servesAddress(Role role) {
  return llvm::is_contained(
      {Role::Pointer, Role::Offset, Role::NewPointer, Role::Counter, Role::OuterCounter}, role);
}

bool isLoopRegister(const code::InstructionSet &set, code::RegisterId id) {
  return llvm::is_contained({"ls", "le", "lc"}, set.registers[id].name);
}

void InstructionPlanner::plan() {
  chooseStages();
  const MnemonicParts mnemonic(form.mnemonic);
  common.address = draft.address;
  common.productTraits = meaning.productTraits;
  llvm::copy(mnemonic.numbers, common.numbers.begin());
  for (int role = static_cast<int>(Role::Result); role < kRoles; ++role)
    common.places[role].offset = sizeof(uint32_t);
  for (const CastOperand &source : cast.sources)
    if (source.operand.id == code::kNoRegister)
      addConstant(source.role, source.immediate);
    else if (isLoopRegister(file.set, source.operand.id))
      draft.at(source.operand.stage).needsCore = true;
  if (mnemonic.isSigned && !cast.find(Role::Sign))
    addConstant(Role::Sign, 1);
  if (form.mnemonic == "jl")
    addConstant(Role::B, draft.returnAddress);
  if (prepare)
    placeOf(Role::Notes) = draft.allocate(sizeof(Note));

  for (const CastOperand &result : cast.results)
    placeResult(result);
  if (!form.memory.empty())
    placeMemory();
  if (prepare)
    addStep(prepare, prepareStage, true);
  if (operate)
    addStep(operate, operateStage, false);
  if (const sim::CoreEvents events =
          meaning.events | (form.slot == code::Slot::Vec ? sim::bitOf(sim::CoreEvent::Vector) : 0))
    draft.at(kPortStage).events |= events;
}

void InstructionPlanner::chooseStages() {
  prepare = meaning.prepare ? meaning.prepare : cast.find(Role::Pointer) ? findAddress : nullptr;
  operate = meaning.operate;
  prepareStage = meaning.stage ? meaning.stage : cast.find(Role::Enable)->operand.stage;
  if (meaning.stage != 1)
    operateStage = prepareStage + 1;
  for (const CastOperand &source : cast.sources)
    operateStage = std::max<int>(operateStage, source.operand.stage);
  if (!form.memory.empty() && form.memory[0].kind != MemoryKind::Store)
    operateStage = std::max(operateStage, form.memory[0].stage + 1);
}

void InstructionPlanner::addConstant(Role role, uint32_t value) {
  placeOf(role) = Place::at(Place::Constants, constants * sizeof value, sizeof value);
  common.constants[constants++] = value;
}

size_t InstructionPlanner::bytesOf(code::RegisterId id) const {
  size_t bytes = 0;
  for (const RegisterFile::Span span : file.spansOf(id))
    bytes += span.bytes;
  return bytes;
}

bool InstructionPlanner::isReadByAnother(RegisterFile::Span span) const {
  for (const Cast &other : draft.casts)
    for (const CastOperand &source : other.sources)
      if (&other != &cast && source.operand.id != code::kNoRegister &&
          file.spansOf(source.operand.id)[0].overlaps(span))
        return true;
  return false;
}

void InstructionPlanner::placeResult(const CastOperand &result) {
  const code::Operand &operand = result.operand;
  // The decompressor's pointer stays, since its cursor stands in for it.
  if (result.role == Role::NewPointer && prepareStage > 1)
    return;
  const llvm::ArrayRef<RegisterFile::Span> spans = file.spansOf(operand.id);
  const bool isFlags = result.role == Role::Flags,
             isScalar = bytesOf(operand.id) == sizeof(uint32_t);
  const uint32_t unusedBits = isScalar ? 32 - file.bitsOf(operand.id) : 0;
  // The newest bundle is the last to read in its cycle, so most scalars need not wait to land.
  if (isScalar && !isFlags && operand.stage == 1 && !isReadByAnother(spans[0])) {
    placeOf(result.role) = Place::at(Place::File, spans[0].offset, sizeof(uint32_t));
    placeOf(result.role).unusedBits = unusedBits;
    return;
  }
  if (isLoopRegister(file.set, operand.id))
    draft.at(operand.stage + 1).needsCore = true;
  placeOf(result.role) = draft.allocate(bytesOf(operand.id));
  // A few tables raise a flag before the sources that decide it are read.
  const bool isEarly =
      isFlags && operand.stage < operateStage && result.operand.name != "srFifo_uf";
  uint16_t flight = placeOf(result.role).offset;
  for (const RegisterFile::Span span : spans) {
    draft.at((isEarly ? operateStage : operand.stage) + 1)
        .results.push_back({span, flight, operand.bypass, ~0U >> unusedBits, isFlags ? ~0U : 0});
    flight += span.bytes;
  }
}

void InstructionPlanner::placeMemory() {
  const bool merges = form.memory.size() > 1, stores = form.memory.back().kind == MemoryKind::Store;
  const bool gathers = form.memory[0].kind == MemoryKind::Gather;
  common.accessBytes = merges ? sizeof(uint32_t) : form.memory[0].bytes;
  Place data;
  if (stores && operate == copySource) {
    data = captured(*cast.find(Role::A));
    operate = nullptr;
  } else if (gathers ||
             (operate == copySource && placeOf(Role::Result).bytes == common.accessBytes)) {
    data = placeOf(Role::Result);
    operate = nullptr;
  } else {
    data = placeOf(stores ? Role::Result : Role::A) =
        draft.allocate(meaning.extents ? kStagingBytes : common.accessBytes);
  }

  const bool usesBus = form.mnemonic.contains(".tm");
  for (const code::MemoryAccess &access : form.memory) {
    const bool writes = access.kind == MemoryKind::Store;
    Stage &stage = draft.at(std::max<int>(access.stage, prepareStage));
    stage.needsCore |= usesBus;
    for (size_t i = 0; i < std::max<size_t>(meaning.extents, 1); ++i)
      stage.transfers.push_back(
          {static_cast<uint16_t>(placeOf(Role::Notes).offset + offsetof(Note, extents) +
                                 i * sizeof(Extent)),
           static_cast<uint16_t>(data.offset), static_cast<uint16_t>(data.bytes),
           meaning.extents ? uint16_t{0} : common.accessBytes, writes,
           !writes && (merges || (meaning.extents && !gathers)), usesBus});
  }
  draft.at(kPortStage).events |= sim::bitOf(stores ? sim::CoreEvent::Store : sim::CoreEvent::Load);
}

Place InstructionPlanner::captured(const CastOperand &source) {
  Place &place = placeOf(source.role);
  if (place.bytes)
    return place;
  place = draft.allocate(bytesOf(source.operand.id));
  uint16_t flight = place.offset;
  for (const RegisterFile::Span span : file.spansOf(source.operand.id)) {
    draft.at(source.operand.stage).sources.push_back({span, flight, source.operand.bypass});
    flight += span.bytes;
  }
  return place;
}

void InstructionPlanner::addStep(Meaning::Function function, int stage, bool isFirst) {
  Step step = common;
  step.function = function;
  // A step that has only the operands that it uses leaves a translation more freedom.
  const auto isUsed = [&](Role role) {
    if (role == Role::Notes)
      return isFirst || prepare != findAddress || form.memory.size() > 1;
    return isFirst ? function != findAddress || servesAddress(role) : !servesAddress(role);
  };
  for (const auto [role, place] : llvm::enumerate(step.places))
    if (!isUsed(static_cast<Role>(role)))
      place = {};
  for (const CastOperand &source : cast.sources) {
    const code::Operand &operand = source.operand;
    if (operand.id == code::kNoRegister || operand.stage > stage || !isUsed(source.role))
      continue;
    const llvm::ArrayRef<RegisterFile::Span> spans = file.spansOf(operand.id);
    const bool readsInPlace =
        source.role == Role::Cursor ||
        (operand.stage == stage && spans.size() == 1 && operand.bypass == code::Bypass::None);
    step.placeOf(source.role) =
        readsInPlace ? Place::at(Place::File, spans[0].offset, spans[0].bytes) : captured(source);
  }
  draft.at(stage).needsCore |= meaning.reach == Reach::Array;
  draft.at(stage).steps.push_back(step);
}

uint32_t addressAfterDelaySlots(const code::InstructionSet &set, uint32_t address,
                                llvm::ArrayRef<uint8_t> code) {
  size_t offset = 0;
  for (int i = 0; i <= code::kDelaySlots && offset < code.size(); ++i)
    offset += code::announcedBytes(set, code[offset]);
  return address + offset;
}

void noteTraits(const code::InstructionSet &set, const code::Form &form, const Cast &cast,
                Plan &plan) {
  plan.storesPartOfWord |= form.memory.size() > 1;
  for (const CastOperand &result : cast.results) {
    plan.setsUpLoop |= isLoopRegister(set, result.operand.id);
    plan.setsLoopEnd |= set.registers[result.operand.id].name == "le";
  }
  for (const CastOperand &source : cast.sources)
    if (source.operand.id != code::kNoRegister &&
        isUnmodelledFlag(set.registers[source.operand.id].name))
      plan.unmodelledFlag = set.registers[source.operand.id].name;
}

} // namespace

llvm::Expected<Plan> planBundle(const RegisterFile &file, uint32_t address,
                                llvm::ArrayRef<uint8_t> code) {
  const code::InstructionSet &set = file.set;
  if (code.empty())
    return makeError("an address outside its program memory; check its jumps and its stack");
  std::optional<code::Bundle> bundle = code::decode(set, code);
  if (!bundle)
    return makeError("the bytes {0}, which are no bundle of its architecture; check the device, "
                     "its jumps and its stack",
                     llvm::toHex(code.take_front(code::announcedBytes(set, code[0])), true));
  Plan plan{.bytes = static_cast<uint8_t>(bundle->bytes())};
  llvm::erase_if(bundle->instructions,
                 [](const code::Instruction &one) { return one.form->isNop(); });

  Draft draft{file, static_cast<uint16_t>(address), addressAfterDelaySlots(set, address, code)};
  for (const code::Instruction &instruction : bundle->instructions)
    draft.casts.emplace_back(set, instruction);
  for (const auto &[instruction, cast] : llvm::zip_equal(bundle->instructions, draft.casts)) {
    const Meaning *meaning = meaningOf(*instruction.form);
    if (!meaning)
      return makeError("`{0}`, whose meaning the simulator does not know",
                       code::textOf(set, instruction));
    InstructionPlanner(draft, *instruction.form, *meaning, cast).plan();
    noteTraits(set, *instruction.form, cast, plan);
    plan.jumps |= meaning->reach == Reach::Course;
  }
  for (auto &[delay, stage] : draft.stages) {
    stage.delay = delay;
    stage.address = address;
    plan.stages.push_back(std::move(stage));
  }
  return plan;
}

} // namespace tessera::machine
