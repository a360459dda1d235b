// The compiler as a library. It prints nothing and writes only to its cache and to temporary files.
// Calls on different designs may run on different threads.
#pragma once

#include "tessera/Check/Checker.h"
#include "tessera/Compiler/Design.h"
#include "tessera/Compiler/Outputs.h"
#include "tessera/Pipelines/Options.h"
#include "tessera/Program/Program.h"
#include "tessera/Support/Jobs.h"
#include "tessera/Support/Tools.h"
#include "tessera/View/Resources.h"

#include <map>

namespace tessera {

/// What compiling and checking both take.
struct DesignRequest {
  CompileOptions compile;
  /// By argument. With any, a dynamic sequence gets its stream for these values.
  std::map<unsigned, int64_t> scalars;
  WarningPolicy warnings;
  /// Gets each diagnostic as it arises, on the caller's thread. May be empty.
  MessageHandler onDiagnostic;
};

/// How cores and kernels become code.
struct ToolchainOptions {
  /// The folder that holds tessera/prelude.h: CMake's Tessera_KERNEL_HEADERS. Only kernels that are
  /// compiled for the simulator need it.
  std::string kernelHeaders;
  std::string cacheFolder; ///< By default TESSERA_CACHE_DIR, else the user's cache folder.
  unsigned jobs = 0;       ///< 0 for one for each processor.
  JobProgress onProgress;
  /// Where `elf_file` and the kernels' objects are looked for, after the current folder.
  std::vector<std::string> searchFolders;
  /// Code for the simulator announces its loads and stores to the sanitizer.
  bool sanitize = false;

  std::string peano;      ///< Its folder. By default PEANO_INSTALL_DIR, else `usualPeano`.
  std::string usualPeano; ///< One that lies beside Tessera.
  int optLevel = 2;
  bool unified = false; ///< Compiles one object file for all the cores of a device.
  /// Takes the ELF files that an earlier build wrote, in place of compiling.
  bool reuseElfs = false;
};

struct XclbinOptions {
  std::string kernelName = "MLIR_AIE";
  std::string instanceName = "MLIRAIE";
  unsigned kernelId = 0x901;
  std::string input; ///< The xclbin to extend, if any.
  bool operator==(const XclbinOptions &) const = default;
};

/// Which sequence a Session is to launch, and where its cores get their external functions.
struct ProgramRequest {
  std::string sequence; ///< "DEVICE:NAME"; either part may be empty if the rest decides.
  std::map<std::string, std::string> parameters; ///< Values as a user would write them.
  /// Sources, host objects or archives. Without any, `x.o` comes from `x.cc` in `kernelFolder`.
  std::vector<std::string> kernels;
  std::string kernelFolder;
  std::vector<std::string> kernelFlags; ///< For the preprocessor.
  /// The paths of host objects, by the names that the design links. These need no source.
  std::map<std::string, std::string, std::less<>> objects;
  bool stubsKernels = false; ///< External functions do nothing.
  /// Peano builds the cores, from the objects that the design links, and they run as machine code.
  bool usesPeano = false;

  struct Binaries {
    Configuration configuration;
    InstructionStream stream;
  };
  /// From any compiler. The design then gives only tiles, locks, buffers and the cores' bodies.
  std::optional<Binaries> binaries;
};

/// One that asks for nothing only learns whether the design compiles.
struct CompileRequest : DesignRequest {
  std::vector<OutputRequest> outputs;
  std::optional<ProgramRequest> program;
  bool measuresResources = false;
  ToolchainOptions toolchain;

  // The rest concerns the files.

  bool forSimulator = false; ///< Their cores are host code, for the simulator's XRT library.
  /// Empty for all.
  std::string deviceName;
  std::string sequenceName;
  bool foldHostAddressBias = true; ///< In raw instruction files. An ELF never has it folded.
  XclbinOptions xclbin;
  /// Programs to package with. Empty for our own writers.
  std::string xclbinutil;
  std::string aiebu;
  ToolMode mode;
  bool skipsCheck = false; ///< Builds a design without asking whether it hangs.
  /// Gets a table of the time that each step takes.
  llvm::raw_ostream *stepTimes = nullptr;
};

struct CompileResult {
  /// If not, a diagnostic is an error, and the rest is empty.
  bool succeeded = false;
  std::vector<Message> diagnostics;
  std::vector<OutputFile> files;
  std::optional<Program> program;
  view::DesignUse resources;
  /// The files that the design and the request name, which no output should overwrite.
  std::vector<std::string> inputs;

  /// The first file of this kind, or null.
  const OutputFile *find(Output kind) const;
};

CompileResult compile(DesignSource source, const CompileRequest &request);
/// These lower the design in place. Its context's own handlers see no diagnostic.
CompileResult compile(Design &design, const CompileRequest &request);
CompileResult compile(mlir::ModuleOp design, const CompileRequest &request);

struct CheckRequest : DesignRequest {
  std::string sequence; ///< As for a program. If empty, each that a host may launch.
  std::map<std::string, std::string> parameters;
  check::Effort effort;
};

struct CheckResult {
  /// No diagnostic is an error. A verdict may still be undecided.
  bool passed = false;
  /// Those of compiling, and then what the verdicts have found.
  std::vector<Message> diagnostics;
  /// By DEVICE:NAME. Empty if the design does not compile.
  std::vector<std::pair<std::string, check::Verdict>> verdicts;
  /// What -Wsingle-launch would say, while it is off: no mistake, but worth knowing.
  std::vector<sim::Finding> singleLaunches;
};

/// Looks for hangs and corruption, without data or kernels. Takes a design as compile() does.
CheckResult checkDesign(DesignSource source, const CheckRequest &request);
CheckResult checkDesign(Design &design, const CheckRequest &request);
CheckResult checkDesign(mlir::ModuleOp design, const CheckRequest &request);

} // namespace tessera
