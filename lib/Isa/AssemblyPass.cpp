#include "AssemblyPass.h"

#include "InstructionParser.h"
#include "Memories.h"
#include "Mistake.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace tessera::code {

constexpr int kMaxMistakes = 20;
constexpr size_t kMaxStatements = size_t{1} << 20;

AssemblyPass::AssemblyPass(const InstructionSet *set, const AssemblyPass *first)
    : set(set), first(first) {
  if (set)
    text.emplace(*set);
}

Error AssemblyPass::run(ArrayRef<StringRef> allLines) {
  lines = allLines;
  Error mistakes = Error::success();
  int count = 0;
  for (size_t statements = 0; nextLine < lines.size(); ++statements) {
    const StringRef line = lines[nextLine++].trim();
    if (statements == kMaxStatements)
      return joinErrors(std::move(mistakes),
                        mistake(line, "the text is longer than {0} lines, with what .rept repeats",
                                kMaxStatements));
    if (Error problem = statement(line)) {
      mistakes = joinErrors(std::move(mistakes), std::move(problem));
      if (++count == kMaxMistakes || isHopeless || !set || !repeats.empty())
        return mistakes;
    }
  }
  if (mistakes)
    return mistakes;
  if (!repeats.empty())
    return mistake(repeats.back().where, "this .rept has no .endr");
  if (!text || text->bytes() == 0)
    return mistake(lines.front(), "the text has no instruction");
  const std::vector<uint32_t> addresses = text->addresses();
  for (auto &[name, symbol] : symbols) {
    if (symbol.kind == Definition::Kind::TextLabel)
      symbol.value = addresses[symbol.mark];
    if (symbol.kind == Definition::Kind::Undefined)
      return mistake(name, "'{0}' is never defined; nothing else is linked in", name);
  }
  return Error::success();
}

Error AssemblyPass::statement(StringRef line) {
  while (!line.empty()) {
    const StringRef name = leadingName(line);
    StringRef rest = line.drop_front(name.size()).ltrim();
    if (!name.empty() && rest.consume_front("="))
      return setConstant({name, rest});
    if (name.empty() || !rest.consume_front(":"))
      return name.starts_with(".") ? directive(name, rest) : bundle(line);
    if (Error problem = defineLabel(name))
      return problem;
    line = rest.ltrim();
  }
  return Error::success();
}

Error AssemblyPass::requireArchitecture(StringRef where) const {
  if (set)
    return Error::success();
  return mistake(where, "the architecture is not known; start the text with '.arch aie2' or "
                        "'.arch aie2p', or name a device");
}

Error AssemblyPass::defineLabel(StringRef name) {
  if (Error problem = requireArchitecture(name))
    return problem;
  Definition &symbol = symbols[name];
  if (symbol.kind != Definition::Kind::Undefined)
    return mistake(name, "'{0}' is defined already", name);
  if (section == Section::Data) {
    symbol.kind = Definition::Kind::DataLabel;
    symbol.value = here();
  } else {
    symbol.kind = Definition::Kind::TextLabel;
    symbol.mark = text->mark();
  }
  return Error::success();
}

Error AssemblyPass::bundle(StringRef line) {
  if (Error problem = requireArchitecture(line))
    return problem;
  if (section != Section::Text)
    return mistake(line, "an instruction must be in program memory; put '.text' before it");
  if (text->bytes() % 2 != 0)
    return mistake(line, "a bundle cannot start at an odd address; put '.balign 2' before it");
  auto takesAluAndMv = [](Slot a, Slot b) {
    return a == Slot::Lng && (b == Slot::Alu || b == Slot::Mv);
  };
  SmallVector<Instruction, kSlotCount> instructions;
  for (StringRef piece : split(line, ';')) {
    piece = piece.trim();
    if (piece.empty())
      continue;
    Expected<Instruction> parsed =
        parseInstruction(*set, piece, [&](StringRef name) { return lookUp(name); });
    if (!parsed)
      return parsed.takeError();
    const Form &form = *parsed->form;
    for (const Instruction &other : instructions) {
      const Slot slot = other.form->slot;
      if (slot == form.slot || takesAluAndMv(slot, form.slot) || takesAluAndMv(form.slot, slot))
        return mistake(piece, "'{0}' and '{1}' both need the {2} slot; give one a line of its own",
                       other.form->mnemonic, form.mnemonic, nameOf(std::min(slot, form.slot)));
    }
    instructions.push_back(*parsed);
  }
  if (!text->addBundle(instructions))
    return mistake(line, "no bundle holds 'nop' beside these instructions; leave it out");
  return checkProgramSize(line);
}

Error AssemblyPass::checkProgramSize(StringRef where) {
  if (text->bytes() <= kProgramBytes)
    return Error::success();
  isHopeless = true;
  return mistake(where, "the program passes the {0} bytes of program memory here", kProgramBytes);
}

uint32_t AssemblyPass::here() const {
  return section == Section::Data ? data.back().address + data.back().bytes.size() : text->bytes();
}

Error AssemblyPass::emit(StringRef where, ArrayRef<uint8_t> bytes) {
  if (section == Section::Unloaded)
    return mistake(where, "this section is not loaded; put '.text' or '.data' before its content");
  if (section == Section::Text) {
    text->addBytes(bytes);
    return checkProgramSize(where);
  }
  const uint32_t start = here();
  const uint64_t end = start + bytes.size();
  if (end > kDataEnd) {
    isHopeless = true;
    return mistake(where, "the data passes {0:x}, where a core's data memories end", kDataEnd);
  }
  for (const CoreCode::Data &other : drop_end(data))
    if (std::max(start, other.address) < std::min(end, other.address + other.bytes.size()))
      return mistake(where, "the data at {0:x} overlaps that which starts at {1:x}", start,
                     other.address);
  append_range(data.back().bytes, bytes);
  return Error::success();
}

Expected<Value> AssemblyPass::lookUp(StringRef name) const {
  if (const Value value = symbols.lookup(name).value; value || !first)
    return value;
  const Definition earlier = first->symbols.lookup(name);
  if (earlier.value)
    return earlier.value;
  if (earlier.kind == Definition::Kind::Undefined)
    return mistake(name, "'{0}' is not defined; give it a label, or a value with '.set'", name);
  return mistake(name, "'{0}' depends on a label, so it must be set before it is used", name);
}

Expected<Value> AssemblyPass::valueOf(StringRef expression) const {
  return evaluate(expression, [&](StringRef name) { return lookUp(name); });
}

Expected<uint32_t> AssemblyPass::knownValueOf(StringRef expression, uint32_t least,
                                              uint32_t greatest) const {
  Value value;
  if (Error problem = valueOf(expression).moveInto(value))
    return problem;
  if (!value)
    return mistake(expression, "this value decides the layout, so it may use only numbers, and "
                               "constants that are set before it");
  if (*value < least || *value > greatest)
    return mistake(expression, "expected a value from {0:x} to {1:x}, not {2}", least, greatest,
                   *value);
  return *value;
}

CoreCode AssemblyPass::finish() const {
  CoreCode code{set->arch, text->finish()};
  copy_if(data, std::back_inserter(code.data), [](const auto &one) { return !one.bytes.empty(); });
  for (const auto &[name, symbol] : symbols) {
    if (symbol.kind == Definition::Kind::Constant || name.starts_with(".L"))
      continue;
    const Symbol::Kind kind = symbol.kind == Definition::Kind::DataLabel ? Symbol::Kind::Data
                              : symbol.isFunction                        ? Symbol::Kind::Function
                                                                         : Symbol::Kind::Label;
    code.symbols.push_back(
        {name.str(), kind, static_cast<uint32_t>(symbol.value.value_or(0)), symbol.bytes});
  }
  return code;
}

} // namespace tessera::code
