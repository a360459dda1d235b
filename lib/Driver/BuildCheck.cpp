// The check that every build makes, within a budget that keeps it to a few milliseconds.
#include "BuildSteps.h"
#include "DesignCheck.h"
#include "RunArguments.h"
#include "RunNames.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Targets/CoreSkeleton.h"

using namespace mlir;

namespace tessera {
namespace {

/// Counts, not times, so that a build says the same on every host.
constexpr uint64_t kBuildWorkLimit = 20'000;
constexpr size_t kBuildOpLimit = 12'000;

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
                                           size_t entrySequences) {
  FailureOr<SequenceInstructions> built = buildStream(state, sequence, true);
  if (failed(built))
    return std::nullopt;
  llvm::DenseSet<uint32_t> loaded;
  for (const Instruction &instruction : built->stream.instructions)
    if (const auto *load = std::get_if<LoadPdi>(&instruction))
      loaded.insert(load->id);
  Runnable runnable{&deviceOf(sequence)};
  runnable.stream = std::move(built->stream);
  llvm::append_range(runnable.names.instructions, llvm::map_range(built->locations, placeOf));
  describeArguments(sequence, runnable);
  check::Subject subject = subjectOf(runnable);
  subject.assumption = assumptionOf(sequence, entrySequences, {});

  const auto devices = llvm::to_vector(state.module.getOps<aie::DeviceOp>());
  for (uint32_t id = 1; id <= devices.size(); ++id) {
    aie::DeviceOp device = devices[id - 1];
    if (device == sequence->getParentOp())
      subject.ownImage = id;
    else if (!loaded.contains(id))
      continue;
    std::optional<sim::Image> image = imageOf(state, device, devices.size() == 1);
    if (!image)
      return std::nullopt;
    subject.images[id] = std::move(*image);
    subject.cores[id] = buildSkeletons(device);
  }
  // Such an image is one that the host supplies.
  if (llvm::any_of(loaded, [&](uint32_t id) { return !subject.images.contains(id); }))
    return std::nullopt;
  return llvm::expectedToOptional(check::judge(subject, kBuildWorkLimit / entrySequences));
}

/// The first finding is the warning, and the rest are its notes.
void warnOf(ArrayRef<sim::Finding> findings, Operation *sequence) {
  const auto locationOf = [&](const sim::SourcePlace &place) -> Location {
    if (place.file.empty())
      return sequence->getLoc();
    return FileLineColLoc::get(sequence->getContext(), place.file, place.line, place.column);
  };
  InFlightDiagnostic warning = emitWarning(locationOf(findings[0].place), findings[0].message);
  for (const sim::Finding &note : findings.drop_front())
    warning.attachNote(locationOf(note.place))
        << (note.kind == sim::Finding::Kind::Fix ? "fix: " : "") << note.message;
}

} // namespace

LogicalResult checkSequences(BuildState &state) {
  if (!state.hasLoweredSequences || state.sequencesHoldPrograms || !isSmall(state.module))
    return success();
  std::vector<std::pair<Operation *, sim::Outcome>> outcomes;
  {
    // What cannot be encoded is reported by the step that is asked for it.
    const ScopedDiagnosticHandler silence(state.module.getContext(),
                                          [](Diagnostic &) { return success(); });
    for (const std::string &name : state.entrySequences) {
      const FailureOr<aie::RuntimeSequenceOp> sequence = chooseSequence(state.module, name);
      if (failed(sequence) || !deviceOf(*sequence).isNpu)
        continue;
      if (auto verdict = checkLowered(state, *sequence, state.entrySequences.size()))
        outcomes.emplace_back(*sequence, std::move(verdict->outcome));
    }
  }
  for (const auto &[sequence, outcome] : outcomes) {
    for (const sim::Finding &warning : outcome.warnings)
      warnOf(warning, sequence);
    if (!outcome.done())
      warnOf(outcome.report, sequence);
  }
  return success();
}

} // namespace tessera
