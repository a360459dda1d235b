#include "Invocation.h"
#include "tessera/Compiler/DesignCheck.h"
#include "tessera/Support/WarningNames.h"

namespace tessera {
namespace {

std::vector<Message> messagesOf(const check::Verdict &verdict) {
  std::vector<Message> messages;
  for (const sim::Finding &warning : verdict.outcome.warnings)
    messages.push_back({warning.isFatal ? Severity::Error : Severity::Warning, warning.place,
                        warning.message, warningName(warning.name()).str()});
  if (const llvm::ArrayRef report(verdict.outcome.report); !report.empty()) {
    messages.push_back({Severity::Error, report[0].place, report[0].message});
    for (const sim::Finding &note : report.drop_front())
      messages.back().notes.push_back(
          {Severity::Note, note.place,
           (note.kind == sim::Finding::Kind::Fix ? "fix: " : "") + note.message});
  }
  if (!verdict.unchecked.empty())
    messages.push_back({Severity::Remark, verdict.place, "not checked: " + verdict.unchecked});
  if (verdict.undecided)
    messages.push_back({Severity::Remark, verdict.undecided->place,
                        "could not decide: " + verdict.undecided->message});
  return messages;
}

CheckResult checkInvoked(Invocation &&call, const CheckRequest &request) {
  ProgramOptions options = call.programOptions();
  options.sequence = request.sequence;
  options.parameters = request.parameters;
  mlir::FailureOr<Verdicts> verdicts = mlir::failure();
  if (call.module())
    verdicts = judgeDesign(call.module(), options, request.effort);
  if (failed(verdicts))
    return {.diagnostics = std::move(call.messages)};

  CheckResult result{.passed = true, .verdicts = std::move(*verdicts)};
  for (auto &[name, verdict] : result.verdicts) {
    if (request.warnings.levelOf(Warning::SingleLaunch) == WarningLevel::Ignored)
      llvm::copy_if(verdict.outcome.warnings, std::back_inserter(result.singleLaunches),
                    [](const sim::Finding &each) { return each.name() == Warning::SingleLaunch; });
    verdict.outcome.filter(call.warnings);
    for (Message &message : messagesOf(verdict)) {
      message.sequence = name;
      call.report(message);
    }
    result.passed &= verdict.outcome.done();
  }
  result.passed &= !call.hasFatalWarning();
  result.diagnostics = std::move(call.messages);
  return result;
}

} // namespace

CheckResult checkDesign(DesignSource source, const CheckRequest &request) {
  return checkInvoked(Invocation(std::move(source), request), request);
}

CheckResult checkDesign(Design &design, const CheckRequest &request) {
  return checkInvoked(Invocation(design, request), request);
}

CheckResult checkDesign(mlir::ModuleOp design, const CheckRequest &request) {
  return checkInvoked(Invocation(design, request), request);
}

} // namespace tessera
