// What a compilation can make, and under which names.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace tessera {

/// In a name, {0} stands for the device. The comments say what {1} stands for.
enum class Output : uint8_t {
  // One for the module.
  PhysicalIr,
  LoweredIr,
  Parameters,
  FullElf,
  // One for each device.
  Cdo, ///< "elfs", "init" or "enable".
  Pdi,
  Xclbin,
  Transaction,
  ConfigurationPackets,
  ConfigurationPacketSequence,
  ConfigurationPacketElf,
  // One for each core: "core_0_2".
  CoreIr,
  LinkerScript,
  CoreElf,
  // One for each sequence: its name.
  Instructions,
  InstructionElf,
  LocationMap,
  SequenceCpp,
  SequenceIr,
  SequencePackets,
};

struct OutputRequest {
  Output kind = Output::PhysicalIr;
  std::string folder;
  std::string name; ///< May be a path, even an absolute one.
  /// Where the design has nothing of this kind, or a tool is missing, leave it out and go on.
  bool isOptional = false;
};

/// What `tessera compile` asks for: physical.mlir, and each binary that the design and the tools at
/// hand allow. The two kinds of ELF come only on request.
std::vector<OutputRequest> standardOutputs(llvm::StringRef folder = "", bool withElfs = false,
                                           bool withFullElf = false);

struct OutputFile {
  Output kind = Output::PhysicalIr;
  std::string path;
  std::string content;
};

} // namespace tessera
