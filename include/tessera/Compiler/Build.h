// From a design to files: what `tessera compile` and `aiecc` share.
#pragma once

#include "tessera/Compiler/CoreSource.h"
#include "tessera/Pipelines/Pipeline.h"
#include "tessera/Support/Tools.h"
#include "tessera/Support/Warnings.h"

namespace tessera {

struct XclbinOptions {
  std::string kernelName = "MLIR_AIE";
  std::string instanceName = "MLIRAIE";
  unsigned kernelId = 0x901;
  std::string input; ///< The xclbin to extend, if any.
  bool operator==(const XclbinOptions &) const = default;
};

enum class ReportFormat : uint8_t { None, Text, Json };

struct BuildRequest {
  std::vector<OutputRequest> outputs;
  BuildSurroundings surroundings;
  CompileOptions compile;
  /// Empty for all.
  std::string deviceName;
  std::string sequenceName;
  bool foldHostAddressBias = true; ///< In raw instruction files. An ELF never has it folded.
  /// By argument. With any, a dynamic sequence gets its stream for these values.
  std::map<unsigned, int64_t> scalars;
  XclbinOptions xclbin;
  /// The flags to record in containers. They name no path, so that builds agree wherever they run.
  std::vector<std::string> recordedFlags;

  /// Programs to package with. Empty for our own writers.
  std::string xclbinutil;
  std::string aiebu;

  /// How to print what the design uses, once its files are written.
  ReportFormat report = ReportFormat::None;
  ToolMode mode;
  bool profile = false;
  bool skipsCheck = false; ///< Builds a design without asking whether it hangs.
  WarningPolicy warnings;  ///< After a fatal one, nothing is written.
};

/// Lowers the module in place. Writes every output, or reports why it wrote none.
mlir::LogicalResult build(mlir::ModuleOp module, const BuildRequest &request, CoreSource &cores);

} // namespace tessera
