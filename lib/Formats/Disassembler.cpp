#include "tessera/Formats/Disassembler.h"

#include "tessera/Device/Registers.h"
#include "tessera/Formats/Stores.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace tessera {
namespace {

constexpr size_t kWordsPerLine = 8;

class Printer {
public:
  Printer(const Device &device, raw_ostream &os) : device(device), os(os) {}

  void operator()(const Write &op) { access("write", op.address, op.value, kWholeWord); }
  void operator()(const MaskWrite &op) { access("maskwrite", op.address, op.value, op.mask); }
  void operator()(const MaskPoll &op) { access("maskpoll", op.address, op.value, op.mask); }
  void operator()(const BlockWrite &op) {
    start("blockwrite", op.address);
    block(device.splitAddress(op.address), op.words);
  }
  void operator()(const Sync &op) {
    os << formatv("{0,-11}{1} {2}", "sync", op.tile, op.channel);
    if (op.cols != 1 || op.rows != 1)
      os << formatv(" over {0} columns and {1} rows", op.cols, op.rows);
    os << '\n';
  }
  void operator()(const AddressPatch &op) {
    start("patch", op.address);
    os << formatv(" = argument {0} + {1:x}\n", op.argument, op.offsetBytes);
  }
  void operator()(const LoadPdi &op) {
    os << formatv("{0,-11}id={1} size={2} address={3:x}\n", "load_pdi", op.id, op.sizeBytes,
                  op.address);
  }
  void operator()(const Preempt &op) { os << formatv("{0,-11}level={1}\n", "preempt", op.level); }
  void operator()(const NoOp &) { os << "noop\n"; }
  void operator()(const CreateScratchpad &op) {
    os << formatv("{0,-11}size={1} usage={2} address={3:x}\n", "scratchpad", op.sizeBytes, op.usage,
                  op.address);
  }
  void operator()(const UpdateRegister &op) {
    start("update", op.address);
    os << formatv(" += scratchpad[{0}] {1} {2}\n", op.index,
                  StringRef("*+-").substr(static_cast<int>(op.function), 1), op.argument);
  }
  void operator()(const OpaqueInstruction &op) {
    os << formatv("{0,-11}{1:$[ ]@[x-8]}\n", "opaque",
                  llvm::make_range(op.words.begin(), op.words.end()));
  }

  void operator()(const ControlPacket &packet) {
    static constexpr StringLiteral kNames[] = {"write", "read", "write+ack"};
    TileOffset target{{0, device.rows}, packet.offset};
    for (int row = 0; row < device.rows; ++row)
      if (device.controllerId({0, row}) == static_cast<int>(packet.packetId))
        target.tile.row = row;
    os << formatv("{0,-11}id={1} ", kNames[static_cast<int>(packet.opcode)], packet.packetId);
    if (packet.opcode != ControlOpcode::Write)
      os << formatv("reply={0} ", packet.replyId);
    if (device.contains(target.tile))
      os << formatv("row {0} ", target.tile.row);
    os << nameAt(target);
    if (packet.opcode == ControlOpcode::Read)
      os << formatv(", {0} words\n", packet.readWords);
    else if (packet.data.size() == 1)
      value(target, packet.data[0], kWholeWord);
    else
      block(target, packet.data);
  }

  std::string nameAt(TileOffset at) const {
    if (auto memory = memoryAt(at))
      return formatv("{0}[{1:x}]", memory->first, at.offset - memory->second);
    const Register *known = find(at);
    return known ? known->name.str() : formatv("{0:x5}", at.offset).str();
  }

private:
  /// The memory that holds an offset, and where that memory starts.
  std::optional<std::pair<StringRef, uint32_t>> memoryAt(TileOffset at) const {
    if (!device.contains(at.tile))
      return std::nullopt;
    const TileSpec &spec = device.spec(at.tile);
    if (at.offset < static_cast<uint32_t>(spec.memoryBytes))
      return {{"data", 0}};
    if (at.offset - spec.programOffset < static_cast<uint32_t>(spec.programBytes))
      return {{"program", spec.programOffset}};
    return std::nullopt;
  }

  const Register *find(TileOffset at) const {
    if (!device.contains(at.tile) || memoryAt(at))
      return nullptr;
    return registerAt(device.arch, device.kindOf(at.tile), at.offset);
  }

  void start(StringRef verb, uint32_t address) {
    TileOffset at = device.splitAddress(address);
    os << formatv("{0,-11}{1} {2}", verb, at.tile, nameAt(at));
  }

  void access(StringRef verb, uint32_t address, uint32_t word, uint32_t mask) {
    start(verb, address);
    value(device.splitAddress(address), word, mask);
  }

  /// A whole word shows the fields that are not 0, and a masked one those under the mask.
  void value(TileOffset at, uint32_t word, uint32_t mask) {
    os << formatv(" = {0:x8}", word);
    if (mask != kWholeWord)
      os << formatv(" mask {0:x}", mask);
    if (const Register *known = find(at)) {
      StringRef separator = "  ";
      for (const RegisterField &field : known->fields)
        if (field.bits.get(mask == kWholeWord ? word : mask))
          os << std::exchange(separator, " ") << field.name << '=' << field.bits.get(word & mask);
    }
    os << '\n';
  }

  void block(TileOffset at, ArrayRef<uint32_t> words) {
    os << formatv(", {0} words\n", words.size());
    while (!words.empty()) {
      os.indent(4) << nameAt(at);
      ArrayRef<uint32_t> line = words.take_front(memoryAt(at) ? kWordsPerLine : 1);
      if (memoryAt(at))
        os << formatv(" = {0:$[ ]@[x-8]}\n", llvm::make_range(line.begin(), line.end()));
      else
        value(at, line.front(), kWholeWord);
      words = words.drop_front(line.size());
      at.offset += line.size() * kWordBytes;
    }
  }

  const Device &device;
  raw_ostream &os;
};

} // namespace

void printInstruction(const Instruction &instruction, const Device &device, raw_ostream &os) {
  std::visit(Printer(device, os), instruction);
}

std::string describeAddress(uint32_t address, const Device &device) {
  TileOffset at = device.splitAddress(address);
  return formatv("{0} {1}", at.tile, Printer(device, nulls()).nameAt(at));
}

void disassemble(const InstructionStream &stream, const Device &device, raw_ostream &os) {
  os << formatv("; instruction stream for {0}, {1} instructions\n", device.name,
                stream.instructions.size());
  for (const Instruction &instruction : stream.instructions)
    printInstruction(instruction, device, os);
}

void disassemble(ArrayRef<ConfigStep> steps, const Device &device, raw_ostream &os) {
  os << formatv("; CDO read as {0}, {1} commands\n", device.name, steps.size());
  for (const ConfigStep &step : steps)
    std::visit(Printer(device, os), step);
}

void disassemble(ArrayRef<ControlPacket> packets, const Device &device, raw_ostream &os) {
  os << formatv("; control packets read as {0}, {1} packets\n", device.name, packets.size());
  llvm::for_each(packets, Printer(device, os));
}

} // namespace tessera
