#include "Commands.h"
#include "CompileFlags.h"
#include "Console.h"
#include "DesignFlag.h"
#include "FormatFlag.h"
#include "Pairs.h"
#include "tessera/Compiler/Compile.h"

using namespace mlir;
namespace cl = llvm::cl;

namespace tessera {
namespace {

constexpr StringLiteral kCheckOverview =
    "Follows a design's locks, fifos, descriptors, task queues and tokens through its sequence,\n"
    "without data or kernels, and reports what would hang or corrupt a launch.\n\n"
    "  tessera check design.mlir\n"
    "  tessera check design.py -- --dev npu2\n"
    "  tessera check design.mlir --scalar 2=64 --format=json\n\n"
    "Exits with 1 for an error, and with 0 for warnings or when it cannot decide.\n";

struct CheckFlags {
  DesignFlag design;
  cl::list<std::string> scalars{"scalar", cl::value_desc("N=VALUE"),
                                cl::desc("The value of a scalar argument")};
  cl::list<std::string> parameters{"param", cl::value_desc("NAME=VALUE"),
                                   cl::desc("The value of a scratchpad parameter")};
  cl::opt<std::string> sequence{"sequence", cl::value_desc("DEVICE:NAME"),
                                cl::desc("Check only this sequence")};
  cl::opt<uint64_t> workLimit{"work-limit", cl::init(check::Effort::kDefaultWork),
                              cl::value_desc("STEPS"),
                              cl::desc("Give up after this many steps (default: 200000000)")};
  cl::opt<bool> noSkip{"no-skip",
                       cl::desc("Follow each repeat of a steady state, which takes longer")};
  FormatFlag format;
  CompileFlags compile;
};

void printVerdicts(const CheckResult &result, bool asJson, const Design &design) {
  llvm::json::Array sequences;
  for (const auto &[name, verdict] : result.verdicts) {
    if (asJson) {
      llvm::json::Object object = verdict.toJson();
      object["sequence"] = llvm::json::isUTF8(name) ? name : llvm::json::fixUTF8(name);
      sequences.push_back(std::move(object));
      continue;
    }
    verdict.print(llvm::errs());
    if (verdict.outcome.done() && !verdict.undecided)
      llvm::outs() << name << " runs to its end\n";
  }
  if (!asJson)
    return;
  const auto severityOf = [](const auto &entry) {
    return std::pair(!entry.second.outcome.done(), entry.second.undecided.has_value());
  };
  llvm::json::Object worst = std::ranges::max(result.verdicts, {}, severityOf).second.toJson();
  worst["sequences"] = std::move(sequences);
  FormatFlag::printJson(std::move(worst), design.fingerprint());
}

} // namespace

ExitCode checkCommand(const CommandLine &line) {
  CheckFlags flags;
  if (!line.parse(kCheckOverview))
    return ExitCode::WrongCommandLine;
  if (llvm::Error problem = flags.design.check())
    return line.misuse(toString(std::move(problem)));
  CheckRequest request;
  request.compile = flags.compile.options;
  request.sequence = flags.sequence;
  request.effort = {flags.workLimit, flags.workLimit, !flags.noSkip};
  // Verdicts are printed whole, below.
  request.onDiagnostic = [](const Message &message) {
    if (message.sequence.empty())
      printMessage(message);
  };
  if (llvm::Error problem = joinErrors(parsePairs(flags.scalars, request.scalars),
                                       parsePairs(flags.parameters, request.parameters)))
    return line.misuse(toString(std::move(problem)));
  if (llvm::Error problem = flags.compile.warningPolicy().moveInto(request.warnings))
    return line.misuse(toString(std::move(problem)));
  WarningGate warnings(request.warnings);
  const std::unique_ptr<Design> design = flags.design.read(flags.compile.device, warnings);
  if (!design)
    return ExitCode::Refused;
  const CheckResult result = checkDesign(*design, request);
  if (!flags.format.isJson())
    for (const sim::Finding &finding : result.singleLaunches)
      sim::printFinding(llvm::errs(), finding, "note");
  if (!result.verdicts.empty())
    printVerdicts(result, flags.format.isJson(), *design);
  return result.passed ? ExitCode::Done : ExitCode::Refused;
}

} // namespace tessera
