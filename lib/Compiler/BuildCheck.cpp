// The check that every build makes: all that can refuse the design, and what can warn cheaply.
#include "AssembleProgram.h"
#include "BuildSteps.h"
#include "JudgeSequences.h"
#include "RunNames.h"
#include "tessera/Analysis/CoreSkeleton.h"
#include "tessera/Compiler/RunArguments.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Support/WarningNames.h"

using namespace mlir;

namespace tessera {
namespace {

/// Of the launches that can only warn: about a millisecond.
constexpr uint64_t kBuildWorkLimit = 20'000;

/// One who makes a check's warnings fatal gets all of it.
bool reliesOnCheck(const BuildState &state) {
  return llvm::any_of(std::array{Warning::Relaunch, Warning::Timing}, [&](Warning name) {
    return state.request.warnings.levelOf(name) == WarningLevel::Fatal;
  });
}

check::Effort effortOfBuild(const BuildState &state) {
  if (reliesOnCheck(state))
    return {};
  // No failure counts while another sequence may be meant to come first.
  const uint64_t share = kBuildWorkLimit / state.entrySequences.size();
  return {state.allEntrySequences > 1 ? share : check::Effort::kDefaultWork, share};
}

/// Without its programs, so that its cores run their skeletons.
FailureOr<DeviceImage> skeletonImageOf(BuildState &state, aie::DeviceOp device, bool isOnlyDevice) {
  FailureOr<DeviceConfiguration> parts = failure();
  if (const auto built = state.configurations.find(device); built != state.configurations.end())
    parts = DeviceConfiguration{{}, built->second.init, built->second.enable};
  // Lowered sequences have copied parts of other devices into their own.
  else if (isOnlyDevice)
    parts = buildConfiguration(device);
  if (failed(parts))
    return failure();
  const check::Skeletons cores = buildSkeletons(device);
  return DeviceImage{parts->joined(), namesOf(device), {cores.begin(), cores.end()}};
}

/// Nothing for a sequence that needs scalars, or an image from the host.
std::optional<check::Verdict> checkLowered(BuildState &state, aie::RuntimeSequenceOp sequence,
                                           const LoweredDesign &design) {
  FailureOr<SequenceInstructions> built = buildStream(state, sequence, true);
  if (failed(built))
    return std::nullopt;
  const auto imageOfDevice = [&](aie::DeviceOp device) {
    return skeletonImageOf(state, device, design.deviceCount() == 1);
  };
  Program program;
  if (failed(addLoweredSequence(sequence, std::move(*built), design, imageOfDevice, program)))
    return std::nullopt;
  const Sequence &launched = program.sequences.front();
  if (llvm::any_of(launched.loadedImages(), [&](uint32_t id) { return !design.deviceWithId(id); }))
    return std::nullopt;
  return llvm::expectedToOptional(
      check::judge(program, launched, effortOfBuild(state),
                   assumptionOf(sequence, state.allEntrySequences, {})));
}

Location locationOf(const sim::Finding &finding, Operation *sequence) {
  const sim::SourcePlace &place = finding.place;
  if (place.file.empty())
    return sequence->getLoc();
  return FileLineColLoc::get(sequence->getContext(), place.file, place.line, place.column);
}

/// The first finding is the error, and the rest are its notes.
void refuseFor(ArrayRef<sim::Finding> report, Operation *sequence) {
  InFlightDiagnostic error = emitError(locationOf(report[0], sequence), report[0].message);
  for (const sim::Finding &note : report.drop_front())
    error.attachNote(locationOf(note, sequence))
        << (note.kind == sim::Finding::Kind::Fix ? "fix: " : "") << note.message;
  error.report();
  inform(sequence, "nothing is written; --no-check builds the design anyway");
}

LogicalResult reportVerdict(const BuildState &state, aie::RuntimeSequenceOp sequence,
                            const std::optional<check::Verdict> &verdict) {
  if (reliesOnCheck(state) && (!verdict || verdict->undecided || !verdict->unchecked.empty()))
    inform(sequence, "the build could not check all of " + nameOfSequence(sequence).str() +
                         "; `tessera check` says why");
  if (!verdict)
    return success();
  for (const sim::Finding &warning : verdict->outcome.warnings)
    warnAt(locationOf(warning, sequence), warning.name(), warning.message);
  if (!verdict->outcome.done())
    refuseFor(verdict->outcome.report, sequence);
  return success(verdict->outcome.done());
}

/// What cannot be lowered or encoded is reported by the step that is asked for it.
template <typename Work>
auto silently(const BuildState &state, Work work) {
  const ScopedDiagnosticHandler silence(state.module->getContext(),
                                        [](Diagnostic &) { return success(); });
  return work();
}

SmallVector<aie::RuntimeSequenceOp> sequencesToCheck(const BuildState &state,
                                                     const LoweredDesign &design) {
  SmallVector<aie::RuntimeSequenceOp> sequences;
  for (const std::string &name : state.entrySequences)
    if (aie::RuntimeSequenceOp sequence = design.sequenceNamed(name);
        sequence && deviceOf(sequence).capabilities.isSimulated)
      sequences.push_back(sequence);
  return sequences;
}

} // namespace

LogicalResult checkCopy(BuildState &state) {
  const auto originals = sequencesToCheck(state, LoweredDesign(state.module));
  if (originals.empty())
    return success();
  const OwningOpRef<ModuleOp> copy = state.module.clone();
  ProgramOptions options{.compile = state.request.compile};
  if (llvm::any_of(originals, [](auto each) { return !scalarArgumentsOf(each).empty(); }))
    options.scalars = state.request.scalars;
  const FailureOr<Verdicts> verdicts = silently(state, [&] {
    return judgeSequences(sequencesToCheck(state, LoweredDesign(*copy)), state.allEntrySequences,
                          options, effortOfBuild(state));
  });
  for (auto [index, sequence] : llvm::enumerate(originals))
    if (failed(reportVerdict(state, sequence,
                             failed(verdicts) ? std::nullopt
                                              : std::optional((*verdicts)[index].second))))
      return failure();
  return success();
}

LogicalResult checkSequences(BuildState &state) {
  if (!state.checksOwnStreams)
    return success();
  const LoweredDesign design(state.module);
  for (aie::RuntimeSequenceOp sequence : sequencesToCheck(state, design))
    if (failed(reportVerdict(state, sequence, silently(state, [&] {
                               return checkLowered(state, sequence, design);
                             }))))
      return failure();
  return success();
}

} // namespace tessera
