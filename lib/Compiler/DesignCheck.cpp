#include "tessera/Compiler/DesignCheck.h"

#include "BuildPrograms.h"
#include "JudgeSequences.h"
#include "tessera/Analysis/SourcePlace.h"
#include "tessera/Compiler/RunArguments.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Targets/Sequence/Instructions.h"

using namespace mlir;

namespace tessera {

SmallVector<aie::RuntimeSequenceOp> entrySequencesOf(ModuleOp design) {
  SmallVector<aie::RuntimeSequenceOp> all = allSequencesOf(design);
  if (all.size() <= 1)
    return all;
  llvm::DenseSet<StringRef> configured;
  for (aie::RuntimeSequenceOp sequence : all)
    sequence.walk([&](aiex::ConfigureOp op) { configured.insert(op.getSymbol()); });
  const auto names = llvm::map_to_vector<1>(all, nameOfSequence);
  SmallVector<aie::RuntimeSequenceOp> entries;
  for (const size_t index : bestMatches(names, {}))
    if (names[index].device == kMainDevice || !configured.contains(names[index].device))
      entries.push_back(all[index]);
  return entries;
}

std::optional<sim::Finding> assumptionOf(aie::RuntimeSequenceOp sequence, size_t entrySequences,
                                         const std::map<std::string, std::string> &parameters) {
  for (auto parameter : sequence->getParentOfType<ModuleOp>().getOps<aiex::ScratchpadParameterOp>())
    if (!parameters.contains(parameter.getSymName().str()))
      return sim::Finding{sim::Finding::Kind::Undecided,
                          llvm::formatv("the launch does not end with parameter `{0}` at 0; give "
                                        "its value with --param {0}=VALUE",
                                        parameter.getSymName()),
                          placeOf(parameter.getLoc())};
  if (entrySequences > 1)
    return sim::Finding{
        sim::Finding::Kind::Undecided,
        llvm::formatv("`{0}` does not end on a new array, but another sequence may be meant to "
                      "come first; --sequence {1} checks it alone",
                      sequence.getSymName(), nameOfSequence(sequence).str()),
        placeOf(sequence.getLoc())};
  return std::nullopt;
}

static check::Verdict undecidedAt(Operation *op, const Twine &reason) {
  return {{}, sim::Finding{sim::Finding::Kind::Undecided, reason.str(), placeOf(op->getLoc())}};
}

/// Why the sequence cannot be launched at all.
static std::optional<check::Verdict> obstacleTo(aie::RuntimeSequenceOp sequence,
                                                const ProgramOptions &options) {
  if (const Device &device = deviceOf(sequence); !device.capabilities.isSimulated)
    return undecidedAt(sequence, "only NPUs are modelled, and " + device.name + " is not one");
  for (unsigned number : scalarArgumentsOf(sequence))
    if (!options.scalars.contains(number))
      return undecidedAt(sequence, llvm::formatv("the sequence depends on argument {0}; give its "
                                                 "value with --scalar {0}=VALUE",
                                                 number));
  return std::nullopt;
}

FailureOr<Verdicts> judgeSequences(ArrayRef<aie::RuntimeSequenceOp> sequences,
                                   size_t entrySequences, const ProgramOptions &options,
                                   const check::Effort &effort) {
  Verdicts verdicts;
  SmallVector<aie::RuntimeSequenceOp> launched;
  std::vector<std::pair<size_t, std::optional<sim::Finding>>>
      assumptions; // With each one's verdict.
  for (aie::RuntimeSequenceOp sequence : sequences) {
    const std::optional<check::Verdict> obstacle = obstacleTo(sequence, options);
    if (!obstacle) {
      launched.push_back(sequence);
      assumptions.emplace_back(verdicts.size(),
                               assumptionOf(sequence, entrySequences, options.parameters));
    }
    verdicts.emplace_back(nameOfSequence(sequence).str(), obstacle.value_or(check::Verdict()));
  }
  if (launched.empty())
    return verdicts;

  const Location place = launched.front()->getParentOfType<ModuleOp>().getLoc();
  // Skeletons reach their cores as any programs do, so that a reconfiguration swaps them.
  FailureOr<std::vector<Program>> programs = buildPrograms(launched, options, CoreKind::Skeleton);
  if (failed(programs))
    return failure();
  for (auto [program, assumption] : llvm::zip_equal(*programs, assumptions))
    if (llvm::Error error =
            check::judge(program, program.sequences.front(), effort, assumption.second)
                .moveInto(verdicts[assumption.first].second))
      return emitError(place, llvm::toString(std::move(error)));
  return verdicts;
}

FailureOr<Verdicts> judgeDesign(ModuleOp design, const ProgramOptions &options,
                                const check::Effort &effort) {
  if (failed(lowerToPhysical(design, options.compile)))
    return failure();
  SmallVector<aie::RuntimeSequenceOp> sequences = entrySequencesOf(design);
  if (!options.sequence.empty()) {
    const FailureOr<aie::RuntimeSequenceOp> chosen = chooseSequence(design, options.sequence);
    if (failed(chosen))
      return failure();
    sequences = {*chosen};
  }
  if (sequences.empty())
    return Verdicts{{"", undecidedAt(design, "the design has no aie.runtime_sequence to follow")}};
  return judgeSequences(sequences, sequences.size(), options, effort);
}

} // namespace tessera
