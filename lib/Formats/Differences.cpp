#include "tessera/Device/Registers.h"
#include "tessera/Formats/Binary.h"
#include "tessera/Formats/Disassembler.h"
#include "tessera/Formats/Stores.h"
#include "tessera/Support/Overloaded.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

using namespace llvm;

namespace tessera {
namespace {

/// One thing that is done to a register.
struct Access {
  uint32_t value = 0;
  uint32_t mask = kWholeWord;
  std::string other; ///< What is done, if it is not a write.
  bool operator==(const Access &) const = default;
};

/// Instructions that name no register, such as syncs, are kept under this address.
constexpr uint64_t kNoRegister = uint64_t{1} << 32;

struct Effects {
  std::map<uint64_t, std::vector<Access>> registers;
  std::vector<uint64_t> order; ///< Of all accesses. A configuration keeps none.
};

/// Each write to such a register starts a task, so its last value is not the whole story.
bool isTaskQueue(const Device &device, uint32_t address) {
  TileOffset at = device.splitAddress(address);
  if (!device.contains(at.tile))
    return false;
  const TileSpec &spec = device.spec(at.tile);
  for (auto direction : {DmaDirection::S2MM, DmaDirection::MM2S})
    for (int index = 0; index < spec.channels; ++index)
      if (at.offset == spec.queueOffset({direction, index}))
        return true;
  return false;
}

class Collector {
public:
  Collector(const Device &device, bool keepsHistory) : device(device), keepsHistory(keepsHistory) {}

  void operator()(const Write &op) { add(op.address, {op.value}); }
  void operator()(const MaskWrite &op) { add(op.address, {op.value & op.mask, op.mask}); }
  void operator()(const BlockWrite &op) {
    for (auto [index, word] : enumerate(op.words))
      add(static_cast<uint32_t>(op.address + index * kWordBytes), {word});
  }
  void operator()(const AddressPatch &op) {
    add(op.address, {.other = formatv("argument {0} + {1:x}", op.argument, op.offsetBytes)});
  }
  void operator()(const NoOp &) {}
  template <typename Op>
  void operator()(const Op &op) {
    std::string text;
    raw_string_ostream os(text);
    printInstruction(op, device, os);
    auto [verb, rest] = StringRef(text).trim().split(' ');
    add(kNoRegister, {.other = (verb + " " + rest.ltrim()).str()});
  }

  /// A packet has no column, so each is shown in column 0.
  void operator()(const ControlPacket &packet) {
    for (int row = 0; row < device.rows; ++row)
      if (packet.opcode == ControlOpcode::Write &&
          device.controllerId({0, row}) == static_cast<int>(packet.packetId))
        return (*this)(BlockWrite{device.address({0, row}, packet.offset),
                                  {packet.data.begin(), packet.data.end()}});
    std::vector<uint32_t> words = writeControlPackets(packet);
    add(kNoRegister,
        {.other = formatv("packet {0:$[ ]@[x-8]}", make_range(words.begin(), words.end()))});
  }

  Effects effects;

private:
  void add(uint64_t address, Access access) {
    if (!keepsHistory && access.mask == 0)
      return;
    std::vector<Access> &history = effects.registers[address];
    if (keepsHistory)
      effects.order.push_back(address);
    if (keepsHistory || history.empty() || address == kNoRegister || isTaskQueue(device, address)) {
      history.push_back(std::move(access));
      return;
    }
    history.back().value = (history.back().value & ~access.mask) | access.value;
    history.back().mask |= access.mask;
  }

  const Device &device;
  bool keepsHistory;
};

Effects effectsOf(const BinaryPart &part, const Device &device) {
  Collector collector(device, !std::holds_alternative<Configuration>(part.content));
  std::visit(Overloaded{[&](const Configuration &steps) {
                          for (const ConfigStep &step : steps)
                            std::visit(collector, step);
                        },
                        [&](const InstructionStream &stream) {
                          for (const Instruction &instruction : stream.instructions)
                            std::visit(collector, instruction);
                        },
                        [&](const std::vector<ControlPacket> &packets) {
                          llvm::for_each(packets, std::ref(collector));
                        }},
             part.content);
  return std::move(collector.effects);
}

std::string describe(ArrayRef<Access> history, size_t index) {
  if (index >= history.size())
    return "nothing";
  const Access &access = history[index];
  if (!access.other.empty())
    return access.other;
  if (access.mask == kWholeWord)
    return formatv("{0:x8}", access.value);
  return formatv("{0:x8} mask {1:x}", access.value, access.mask);
}

void printFields(uint32_t address, uint32_t first, uint32_t second, const Device &device,
                 raw_ostream &os) {
  TileOffset at = device.splitAddress(address);
  const Register *known = device.contains(at.tile)
                              ? registerAt(device.arch, device.kindOf(at.tile), at.offset)
                              : nullptr;
  if (!known)
    return;
  for (const RegisterField &field : known->fields)
    if (field.bits.get(first ^ second))
      os << formatv("  {0}: {1} -> {2}", field.name, field.bits.get(first), field.bits.get(second));
}

/// Shows the first access that differs.
void printRegister(uint64_t address, ArrayRef<Access> first, ArrayRef<Access> second,
                   const Device &device, raw_ostream &os) {
  size_t index = llvm::mismatch(first, second).first - first.begin();
  os << (address == kNoRegister ? "waits and commands" : describeAddress(address, device));
  if (std::max(first.size(), second.size()) > 1)
    os << formatv(", number {0}", index + 1);
  os << ": " << describe(first, index) << " -> " << describe(second, index);
  if (index < std::min(first.size(), second.size()) && first[index].other.empty() &&
      second[index].other.empty())
    printFields(address, first[index].value, second[index].value, device, os);
  os << '\n';
}

int printEffects(Effects first, Effects second, const Device &device, raw_ostream &os) {
  for (const auto &entry : second.registers)
    first.registers[entry.first];
  int count = 0;
  for (const auto &[address, history] : first.registers)
    if (const std::vector<Access> &other = second.registers[address]; history != other) {
      printRegister(address, history, other, device, os);
      ++count;
    }
  if (count || first.order == second.order)
    return count;
  os << formatv("the same accesses come in another order, from number {0} on\n",
                llvm::mismatch(first.order, second.order).first - first.order.begin() + 1);
  return 1;
}

std::string kindOf(const Binary &binary, size_t index) {
  static constexpr StringLiteral kKinds[] = {"a configuration", "an instruction stream",
                                             "control packets"};
  if (index >= binary.parts.size())
    return "nothing";
  const auto &content = binary.parts[index].content;
  std::string kind = kKinds[content.index()].str();
  if (const auto *stream = std::get_if<InstructionStream>(&content))
    kind += formatv(" for generation {0} with {1} columns", stream->generation, stream->cols);
  return kind;
}

} // namespace

int printDifferences(const Binary &first, const Binary &second, const Device &device,
                     raw_ostream &os) {
  int count = 0;
  for (size_t index = 0; index < std::max(first.parts.size(), second.parts.size()); ++index) {
    if (kindOf(first, index) != kindOf(second, index)) {
      os << formatv("part {0}: {1} -> {2}\n", index + 1, kindOf(first, index),
                    kindOf(second, index));
      ++count;
      continue;
    }
    std::string lines;
    raw_string_ostream buffer(lines);
    count += printEffects(effectsOf(first.parts[index], device),
                          effectsOf(second.parts[index], device), device, buffer);
    if (!lines.empty() && first.parts.size() > 1)
      os << "; " << first.parts[index].name << '\n';
    os << lines;
  }
  return count;
}

} // namespace tessera
