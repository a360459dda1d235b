// Runs assembly on a simulated core.
#pragma once

#include "Sim/Rig.h"
#include "tessera/Cores/Machine/MachineCore.h"
#include "tessera/Isa/Assembler.h"

namespace tessera::machine::rig {

using namespace sim::rig;
using Bytes = std::vector<uint8_t>;

constexpr uint32_t kOwnMemory = 0x70000;

inline Words wordsOf(llvm::ArrayRef<uint8_t> bytes) {
  Words words(llvm::divideCeil(bytes.size(), kWordBytes));
  llvm::copy(bytes, reinterpret_cast<uint8_t *>(words.data()));
  return words;
}

class MachineRig : public Rig {
public:
  explicit MachineRig(Arch arch)
      : Rig(arch == Arch::AIE2 ? "npu1_1col" : "npu2_1col"), set(*code::InstructionSet::of(arch)) {
    options.machineLoader = machineLoader();
  }

  void loadBytes(llvm::ArrayRef<uint8_t> text, TileCoord tile = kCore) {
    fill(tile, device.spec(tile).programOffset, wordsOf(text));
    write(tile, device.spec(tile).coreControl, 1);
  }
  /// Ends the text with `done`.
  void load(const std::string &text, TileCoord tile = kCore) {
    llvm::Expected<code::CoreCode> program = code::assemble(&set, text + "\ndone\n");
    if (!program)
      llvm::reportFatalUsageError(program.takeError());
    loadBytes(program->text, tile);
  }

  /// Short programs end while they are loaded, so this has the warnings of the load too.
  std::string report() {
    std::string text;
    llvm::raw_string_ostream os(text);
    simulator = llvm::cantFail(sim::Simulator::create(device, options));
    simulator->addImage(1, image);
    outcome = simulator->load(1);
    outcome.print(os);
    return outcome.done() ? text + Rig::report() : text;
  }

  llvm::MutableArrayRef<uint8_t> bytesOf(llvm::StringRef name, TileCoord tile = kCore) {
    for (const sim::CoreRegister &one : simulator->coreRegisters(tile))
      if (one.name == name)
        return one.bytes;
    llvm::reportFatalUsageError("there is no register " + name);
  }
  uint32_t wordOf(llvm::StringRef name, TileCoord tile = kCore) {
    return wordsOf(bytesOf(name, tile))[0];
  }

  const code::InstructionSet &set;
};

} // namespace tessera::machine::rig
