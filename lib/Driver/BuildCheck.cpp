// The check that every build makes, within a budget that keeps it to a few milliseconds.
#include "BuildSteps.h"
#include "DesignCheck.h"
#include "LoweredDesign.h"
#include "RunArguments.h"
#include "RunNames.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Driver/CommandLine.h"
#include "tessera/Support/WarningNames.h"
#include "tessera/Targets/CoreSkeleton.h"

using namespace mlir;

namespace tessera {
namespace {

/// Counts, not times, so that a build says the same on every host.
constexpr uint64_t kBuildWorkLimit = 20'000;
constexpr size_t kBuildOpLimit = 12'000;
/// One who makes warnings fatal relies on the check, and gives it about a second.
constexpr uint64_t kStrictWorkLimit = 10'000'000;

bool reliesOnCheck(const BuildState &state) {
  return llvm::any_of(std::array{Warning::Relaunch, Warning::Timing}, [&](Warning name) {
    return state.request.warnings.levelOf(name) == WarningLevel::Fatal;
  });
}

bool isSmall(ModuleOp module) {
  size_t ops = 0;
  return !module
              ->walk([&](Operation *) {
                return ++ops > kBuildOpLimit ? WalkResult::interrupt() : WalkResult::advance();
              })
              .wasInterrupted();
}

/// Without its programs, so that its cores run their skeletons.
std::optional<sim::Image> imageOf(BuildState &state, aie::DeviceOp device, bool isOnlyDevice) {
  FailureOr<DeviceConfiguration> parts = failure();
  if (const auto built = state.configurations.find(device); built != state.configurations.end())
    parts = DeviceConfiguration{{}, built->second.init, built->second.enable};
  // Lowered sequences have copied parts of other devices into their own.
  else if (isOnlyDevice)
    parts = buildConfiguration(device);
  if (failed(parts))
    return std::nullopt;
  parts->program.clear();
  return sim::Image{parts->joined(), namesOf(device)};
}

/// Nothing for a sequence that only `tessera check` can follow.
std::optional<check::Verdict> checkLowered(BuildState &state, aie::RuntimeSequenceOp sequence,
                                           const LoweredDesign &design) {
  const size_t entrySequences = state.entrySequences.size();
  FailureOr<SequenceInstructions> built = buildStream(state, sequence, true);
  if (failed(built))
    return std::nullopt;
  std::set<uint32_t> used = imagesLoadedBy(built->stream);
  Runnable runnable{&deviceOf(sequence)};
  runnable.stream = std::move(built->stream);
  llvm::append_range(runnable.names.instructions, llvm::map_range(built->locations, placeOf));
  describeArguments(sequence, runnable);
  check::Subject subject = subjectOf(runnable);
  subject.assumption = assumptionOf(sequence, entrySequences, {});

  subject.ownImage = design.idOf(sequence->getParentOfType<aie::DeviceOp>());
  used.insert(subject.ownImage);
  for (uint32_t id : used) {
    // An image with no device is one that the host supplies.
    aie::DeviceOp device = design.deviceWithId(id);
    std::optional<sim::Image> image =
        device ? imageOf(state, device, design.deviceCount() == 1) : std::nullopt;
    if (!image)
      return std::nullopt;
    subject.images[id] = std::move(*image);
    subject.cores[id] = buildSkeletons(device);
  }
  const uint64_t budget = reliesOnCheck(state) ? kStrictWorkLimit : kBuildWorkLimit;
  return llvm::expectedToOptional(check::judge(subject, budget / entrySequences));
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
  inform("nothing is written; --no-check builds the design anyway");
}

} // namespace

LogicalResult checkSequences(BuildState &state) {
  const bool isStrict = reliesOnCheck(state);
  if (state.request.skipsCheck || !state.hasLoweredSequences ||
      (!isStrict && !isSmall(state.module)))
    return success();
  const LoweredDesign design(state.module);
  for (const std::string &name : state.entrySequences) {
    aie::RuntimeSequenceOp sequence = design.sequenceNamed(name);
    if (!sequence || !deviceOf(sequence).isNpu)
      continue;
    std::optional<check::Verdict> verdict;
    if (!state.sequencesHoldPrograms) {
      // What cannot be encoded is reported by the step that is asked for it.
      const ScopedDiagnosticHandler silence(state.module.getContext(),
                                            [](Diagnostic &) { return success(); });
      verdict = checkLowered(state, sequence, design);
    }
    if (isStrict && (!verdict || verdict->undecided || !verdict->unchecked.empty()))
      inform("the build could not check all of " + name +
             "; `tessera check` goes further, or says why");
    if (!verdict)
      continue;
    for (const sim::Finding &warning : verdict->outcome.warnings)
      warnAt(locationOf(warning, sequence), warning.name(), warning.message);
    if (!verdict->outcome.done()) {
      refuseFor(verdict->outcome.report, sequence);
      return failure();
    }
  }
  return success();
}

} // namespace tessera
