#include "Commands.h"
#include "CompileFlags.h"
#include "Console.h"
#include "FormatFlag.h"
#include "Pairs.h"
#include "tessera/Compiler/DesignCheck.h"
#include "tessera/Support/WarningNames.h"

using namespace mlir;
namespace cl = llvm::cl;

namespace tessera {
namespace {

constexpr StringLiteral kCheckOverview =
    "Follows a design's locks, fifos, descriptors, task queues and tokens through its sequence,\n"
    "without data or kernels, and reports what would hang or corrupt a launch.\n\n"
    "  tessera check design.mlir\n"
    "  tessera check design.mlir --scalar 2=64 --format=json\n\n"
    "Exits with 1 for an error, and with 0 for warnings or when it cannot decide.\n";

struct CheckFlags {
  cl::opt<std::string> design{cl::Positional, cl::Required, cl::desc("DESIGN")};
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

/// That is no mistake, but one who asks for a check wants to know.
void noteSingleLaunch(const check::Verdict &verdict, const WarningPolicy &policy) {
  for (const sim::Finding &finding : verdict.outcome.warnings)
    if (finding.name() == Warning::SingleLaunch &&
        policy.levelOf(Warning::SingleLaunch) == WarningLevel::Ignored)
      sim::printFinding(llvm::errs(), finding, "note");
}

void printVerdicts(const Verdicts &verdicts, bool asJson, const Design &design) {
  llvm::json::Array sequences;
  for (const auto &[name, verdict] : verdicts) {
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
  llvm::json::Object worst = std::ranges::max(verdicts, {}, severityOf).second.toJson();
  worst["sequences"] = std::move(sequences);
  FormatFlag::printJson(std::move(worst), design.fingerprint());
}

} // namespace

ExitCode checkCommand(const CommandLine &line) {
  CheckFlags flags;
  if (!line.parse(kCheckOverview))
    return ExitCode::WrongCommandLine;
  ProgramOptions options;
  options.compile = flags.compile.options;
  options.sequence = flags.sequence;
  if (llvm::Error problem = joinErrors(parsePairs(flags.scalars, options.scalars),
                                       parsePairs(flags.parameters, options.parameters)))
    return line.misuse(toString(std::move(problem)));
  llvm::Expected<WarningPolicy> policy = flags.compile.warningPolicy();
  if (!policy)
    return line.misuse(toString(policy.takeError()));
  WarningGate warnings(*policy);
  const std::unique_ptr<Design> design = readDesign(flags.design, flags.compile.device, &warnings);
  if (!design)
    return ExitCode::Refused;
  FailureOr<Verdicts> verdicts =
      checkDesign(design->module(), options, {flags.workLimit, flags.workLimit, !flags.noSkip});
  if (failed(verdicts))
    return ExitCode::Refused;
  for (auto &[name, verdict] : *verdicts) {
    if (!flags.format.isJson())
      noteSingleLaunch(verdict, *policy);
    verdict.outcome.filter(warnings);
  }
  printVerdicts(*verdicts, flags.format.isJson(), *design);
  const bool fails = llvm::any_of(llvm::make_second_range(*verdicts),
                                  [](const check::Verdict &each) { return !each.outcome.done(); });
  return fails || warnings.hasFailed() ? ExitCode::Refused : ExitCode::Done;
}

} // namespace tessera
