// What a build can write, and under which names.
#pragma once

#include "tessera/Support/Files.h"

#include "mlir/IR/Operation.h"

#include <map>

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

/// Collects the files that were asked for, and writes them together or not at all.
class BuildFiles {
public:
  explicit BuildFiles(std::vector<OutputRequest> requests) : requests(std::move(requests)) {}

  bool wants(Output kind) const;
  /// Whether it was asked for by name, and so may not be left out.
  bool demands(Output kind) const;
  void leaveOut(Output kind);
  /// The first request's path. Empty if there is none.
  std::string pathOf(Output kind, llvm::StringRef device, llvm::StringRef item = "") const;

  /// Does nothing for a kind that is not wanted. `origin` is blamed if `device` or `item` cannot be
  /// part of a file's name, or if the file is taken.
  mlir::LogicalResult add(Output kind, mlir::Operation *origin, llvm::StringRef device,
                          llvm::StringRef item, llvm::StringRef content);

  void list(llvm::raw_ostream &os) const;
  /// Creates folders as need be.
  llvm::Error commit() const;

private:
  struct File {
    std::string path;
    std::string content;
    Output kind;
    mlir::Operation *origin;
  };

  std::vector<OutputRequest> requests;
  std::map<std::string, File> files; ///< By canonical path.
};

} // namespace tessera
