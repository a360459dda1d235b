// Builds a design for the simulator and launches it: what `tessera run` does between its files.
#pragma once

#include "tessera/Dialect/StructureOps.h"
#include "tessera/Formats/DataFile.h"
#include "tessera/Pipelines/Pipeline.h"
#include "tessera/Sim/Simulator.h"
#include "tessera/Support/Jobs.h"
#include "tessera/Trace/Setup.h"

#include <map>

namespace tessera {

constexpr unsigned kMaxArguments = 1024;

struct KernelOptions {
  std::vector<std::string> sources; ///< Without any, a core's `x.o` comes from `x.cc` in `folder`.
  std::string folder;
  std::vector<std::string> flags; ///< For the preprocessor.
  bool stubs = false;             ///< External functions do nothing.
  std::string runtimeHeaders;     ///< As for host::Compiler::create.
  /// The paths of compiled kernels, by the names that the design links.
  std::map<std::string, std::string, std::less<>> objects;
  std::string cacheFolder; ///< As for host::Cache::open.
  bool sanitize = false;   ///< For a launch with sim::Options::sanitize.
  unsigned jobs = 0;       ///< These two are as for runJobs.
  JobProgress progress;
};

struct RunOptions {
  CompileOptions compile;
  KernelOptions kernels;
  std::string sequence; ///< "DEVICE:NAME"; either part may be empty if the rest decides.
  std::map<unsigned, int64_t> scalars;
  std::map<std::string, std::string> parameters; ///< Values as the user wrote them.
  /// In place of host code: gives each core of a device that the launch may configure its program.
  std::function<void(aie::DeviceOp)> loadPrograms;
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

/// All that a launch needs. It holds no IR, and the configuration and instructions are as they read
/// back from their binaries.
struct Runnable {
  const Device *device = nullptr;
  std::map<uint32_t, sim::Image> images; ///< By the id that `load_pdi` gives.
  uint32_t ownImage = 0;                 ///< That of the sequence's device.
  std::map<uint64_t, sim::CoreLoader> programs;
  InstructionStream stream;
  sim::SequenceNames names;
  std::map<unsigned, BufferArgument> arguments;
  std::vector<uint32_t> scratchpad;
  std::vector<TraceRegion> traceRegions;

  int kernelsCompiled = 0; ///< Those that the cache did not have; likewise the next.
  int programsCompiled = 0;
  bool hasUnwatchedKernels = false;      ///< The sanitizer does not see their stores.
  std::vector<std::string> kernelInputs; ///< Their files, and all that those include.
};

/// Compiles a design at any stage, lowering it in place. Failures are reported as diagnostics.
mlir::FailureOr<Runnable> buildRunnable(mlir::ModuleOp design, const RunOptions &options);

/// The same for one or more sequences of a physical design, which is lowered once for them all.
mlir::FailureOr<std::vector<Runnable>>
buildRunnables(llvm::ArrayRef<aie::RuntimeSequenceOp> sequences, const RunOptions &options);

/// The same from any compiler's binaries. `cores` gives only tiles, locks, buffers and core bodies.
mlir::FailureOr<Runnable> adoptBinaries(mlir::ModuleOp cores, Configuration configuration,
                                        InstructionStream stream, const RunOptions &options);

/// By argument number.
using HostBuffers = std::map<unsigned, std::vector<uint8_t>>;

/// Adds a buffer of zeros for each declared argument that `buffers` lacks.
llvm::Error addMissingBuffers(const Runnable &runnable, HostBuffers &buffers);

struct RunResult {
  sim::Outcome outcome; ///< Of the last launch that was made, with the warnings of all.
  sim::Statistics statistics;
  std::vector<std::vector<uint32_t>> captures; ///< By trace region.
};

/// Configures a new array and launches the sequence until one launch fails. `buffers` have been
/// through addMissingBuffers; they change in place and keep their sizes. `inspect` sees the array
/// afterwards.
llvm::Expected<RunResult> launch(const Runnable &runnable, HostBuffers &buffers,
                                 unsigned launches = 1, const sim::Options &options = {},
                                 llvm::function_ref<void(const sim::Simulator &)> inspect = {});

} // namespace tessera
