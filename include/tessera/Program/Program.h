// The result of a build, as plain data: all that a launch needs, and no IR.
#pragma once

#include "tessera/Formats/DataFile.h"
#include "tessera/Formats/InstructionStream.h"
#include "tessera/Program/CoreBinding.h"
#include "tessera/Program/SequenceName.h"
#include "tessera/Sim/Names.h"
#include "tessera/Trace/Setup.h"

#include <map>
#include <set>
#include <variant>

namespace tessera {
namespace check {
struct Skeleton;
} // namespace check

constexpr unsigned kMaxArguments = 1024; ///< Of a sequence.

using HostCode = std::shared_ptr<const host::CoreBinding>;
using SkeletonCode = std::shared_ptr<const check::Skeleton>;
/// What a simulated core runs in place of machine code.
using CoreCode = std::variant<HostCode, SkeletonCode>;

/// What loading one device's PDI does.
struct DeviceImage {
  Configuration configuration;
  sim::DesignNames names;
  /// For the cores whose program memory gets no stand-in.
  std::map<TileCoord, CoreCode> cores;
};

/// A host buffer that a sequence declares, or that lowering added.
struct BufferArgument {
  std::optional<uint64_t> bytes; ///< None for a dynamic shape.
  host::ArrayType type;
  std::vector<uint32_t> content; ///< What the compiler wants in it: control packets.
};

/// Where the packets of one traced sequence land.
struct TraceRegion {
  unsigned argument = 0;
  unsigned patchedAs = 0; ///< Lower than `argument` when scalars come just before that.
  uint64_t offset = 0;
  uint64_t bytes = 0;
  std::shared_ptr<const trace::Setup> setup;
  std::string call; ///< Tells it from the other regions.
};

/// What one launch runs.
struct Sequence {
  SequenceName name;
  /// That of its device. None where the stream must do its own loading, as in a full ELF.
  std::optional<uint32_t> image;
  InstructionStream stream;
  sim::SequenceNames places;
  std::map<unsigned, BufferArgument> arguments;
  std::vector<uint32_t> scratchpad; ///< The values of its parameters.
  std::vector<TraceRegion> traceRegions;

  /// How far transfers may reach into an argument, if its type says so.
  std::optional<uint64_t> declaredBytes(unsigned argument) const;
  /// The ids in its `load_pdi` instructions.
  std::set<uint32_t> loadedImages() const;
};

/// One of the compiler's, for a host program to give again under its own policy.
struct StoredWarning {
  std::string text;  ///< With its place, and without its tag.
  std::string name;  ///< Empty in the oldest containers.
  std::string notes; ///< Whole lines.
  bool operator==(const StoredWarning &) const = default;
};

/// What a build did to get host code. Containers do not keep it.
struct HostCodeRecord {
  int kernelsCompiled = 0; ///< Those that the cache did not have; likewise the next.
  int programsCompiled = 0;
  std::vector<std::string> inputs; ///< The kernels, and all that they include.
};

struct Program {
  const Device *device = nullptr;
  std::map<uint32_t, DeviceImage> images; ///< By the id that `load_pdi` gives.
  std::map<uint64_t, CoreCode> cores;     ///< By the hash in their stand-ins.
  /// A design is built for one. An xclbin has none, since its streams travel apart from it.
  std::vector<Sequence> sequences;
  /// For such streams, by their outlineOf.
  std::map<uint64_t, sim::SequenceNames> placesByOutline;

  /// What its host code may ask of the processor, sorted.
  std::vector<std::string> processorFeatures;
  /// Some of its host code does not announce its loads and stores to the sanitizer.
  bool hasUnwatchedCode = false;
  std::vector<StoredWarning> warnings;
  HostCodeRecord record;

  /// `choice` is as for chooseSequence.
  llvm::Expected<const Sequence &> sequence(llvm::StringRef choice = "") const;
};

/// A digest of the kinds and addresses of the instructions. It leaves out the values, which differ
/// between a raw file and an ELF.
uint64_t outlineOf(const InstructionStream &stream);

} // namespace tessera
