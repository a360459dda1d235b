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

/// The files that are there before a build.
struct BuildSurroundings {
  std::vector<std::string> inputs;
  std::string record; ///< The file that lists the outputs of earlier builds. May be empty.
  /// A build outdates the outputs of earlier ones with the same series.
  std::string series;
  bool ownsFolder = false; ///< The record's folder is meant for one design's outputs.
  bool isWhole = true;     ///< Of every device and sequence.
};

/// Collects the files that were asked for, and writes them together or not at all.
class BuildFiles {
public:
  explicit BuildFiles(std::vector<OutputRequest> requests, BuildSurroundings surroundings = {})
      : requests(std::move(requests)), surroundings(std::move(surroundings)) {}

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
  /// Creates folders as need be. Refuses to change an input.
  llvm::Error commit() const;
  /// After commit(). Returns the files that look outdated too, but may be the user's.
  std::vector<std::string> removeOutdated() const;

private:
  struct File {
    std::string path;
    std::string content;
    Output kind;
    mlir::Operation *origin;
  };

  std::vector<OutputRequest> requests;
  BuildSurroundings surroundings;
  std::map<std::string, File> files; ///< By canonical path.
};

} // namespace tessera
