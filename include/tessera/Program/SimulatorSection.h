// What a container built with --target=sim holds besides the binaries that a device would load.
#pragma once

#include "tessera/Cores/Host/HostCore.h"
#include "tessera/Formats/Container.h"
#include "tessera/Formats/InstructionStream.h"
#include "tessera/Sim/Names.h"

namespace tessera::host {

/// One of the compiler's, for a host program to give again under its own policy.
struct StoredWarning {
  std::string text;  ///< With its place, and without its tag.
  std::string name;  ///< Empty in version 1.
  std::string notes; ///< Whole lines.
  bool operator==(const StoredWarning &) const = default;
};

struct SimulatorPayload {
  /// Raise this when the encoding changes, or the way in which programs call the simulator.
  static constexpr uint32_t kVersion = 2;

  std::string device;
  /// Those of the processor that the programs were compiled for.
  std::vector<std::string> processorFeatures;
  std::vector<StoredWarning> warnings;
  /// One for each PDI, in the container's order.
  std::vector<sim::DesignNames> designs;
  /// By outlineOf their streams, which travel apart from an xclbin.
  std::map<uint64_t, sim::SequenceNames> sequences;
  /// By the hash in their stand-in images.
  std::map<uint64_t, CoreBinding> programs;
};

/// Stores the code that cores share only once.
Payload encodePayload(const SimulatorPayload &payload);
/// Refuses a later version, and bytes that are cut off or corrupt.
llvm::Expected<SimulatorPayload> decodePayload(const Payload &payload);

/// A digest of the kinds and addresses of the instructions. It leaves out the values, which differ
/// between a raw file and an ELF.
uint64_t outlineOf(const InstructionStream &stream);

/// Sorted.
std::vector<std::string> hostProcessorFeatures();

} // namespace tessera::host
