#include "BuildSteps.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Support/WarningNames.h"
#include "tessera/Targets/Sequence/ControlPackets.h"
#include "tessera/Targets/Sequence/SequenceCpp.h"
#include "tessera/Transforms/Sequence/Parameters.h"

#include "mlir/IR/IRMapping.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace mlir;

namespace tessera {
namespace {

/// For each instruction, its byte in the stream and the user's op that it came from.
std::string locationMap(const SequenceInstructions &built) {
  llvm::json::Array entries;
  InstructionStream header = built.stream;
  header.instructions.clear();
  std::vector<uint32_t> words = writeInstructionStream(header);
  for (auto [instruction, location] : llvm::zip(built.stream.instructions, built.locations)) {
    llvm::json::Object entry{{"offset", words.size() * kWordBytes}};
    encodeInstruction(instruction, words);
    if (auto place = location->findInstanceOf<FileLineColLoc>()) {
      entry["file"] = llvm::json::fixUTF8(place.getFilename());
      entry["line"] = place.getLine();
      entry["column"] = place.getColumn();
    }
    entries.push_back(std::move(entry));
  }
  return llvm::formatv("{0:2}\n",
                       llvm::json::Value(llvm::json::Object{{"instructions", std::move(entries)}}));
}

std::string printWithOnly(ModuleOp module, aie::RuntimeSequenceOp kept) {
  IRMapping copies;
  OwningOpRef<ModuleOp> copy = cast<ModuleOp>(module->clone(copies));
  for (aie::DeviceOp device : module.getOps<aie::DeviceOp>())
    for (aie::RuntimeSequenceOp sequence : device.getOps<aie::RuntimeSequenceOp>())
      if (sequence != kept)
        copies.lookup(sequence.getOperation())->erase();
  return printModule(*copy);
}

class SequenceFiles {
public:
  SequenceFiles(BuildState &state, aie::DeviceOp device, aie::RuntimeSequenceOp sequence)
      : state(state), files(state.files), device(device), sequence(sequence) {}

  LogicalResult addAll() {
    ArrayRef<uint32_t> packets = controlPacketBufferOf(sequence);
    if (!packets.empty() && failed(add(Output::SequencePackets, bytesOf(packets))))
      return failure();
    if (files.wants(Output::SequenceIr) &&
        failed(add(Output::SequenceIr, printWithOnly(state.module, sequence))))
      return failure();
    if (scalarArgumentsOf(sequence).empty() || !state.request.scalars.empty())
      return success(
          succeeded(addStream()) &&
          succeeded(addInstructionElf(state, Output::InstructionElf, sequence, sequence)) &&
          (!files.demands(Output::SequenceCpp) || succeeded(addCpp())));
    return addDynamic();
  }

private:
  LogicalResult add(Output kind, StringRef content) {
    return files.add(kind, sequence, device.getSymName(), sequence.getSymName(), content);
  }

  LogicalResult addStream() {
    if (!state.wantsAny({Output::Instructions, Output::LocationMap}))
      return success();
    FailureOr<SequenceInstructions> built = buildStream(state, sequence, /*isForElf=*/false);
    return success(
        succeeded(built) &&
        succeeded(add(Output::Instructions, bytesOf(writeInstructionStream(built->stream)))) &&
        (!files.wants(Output::LocationMap) ||
         succeeded(add(Output::LocationMap, locationMap(*built)))));
  }

  LogicalResult addCpp() {
    if (state.request.compile.compactInstructions)
      warnAt(sequence.getLoc(), Warning::UnusedFlag,
             "--compact-insts does not shorten the streams that generated "
             "C++ builds; --scalar N=VALUE gives one that it does");
    FailureOr<std::string> text = buildSequenceCpp(sequence, state.request.foldHostAddressBias);
    return failed(text) ? failure() : add(Output::SequenceCpp, *text);
  }

  /// Such a sequence has no one stream, so it becomes C++ that builds the stream for a launch.
  LogicalResult addDynamic() {
    if (files.demands(Output::Instructions) || files.demands(Output::InstructionElf) ||
        files.demands(Output::LocationMap))
      return sequence.emitOpError(
          "depends on its scalar arguments, so it has no one instruction "
          "stream; --get-npu-cpp writes C++ that builds it for each launch");
    if (!files.wants(Output::SequenceCpp))
      return success();
    if (failed(addCpp()))
      return failure();
    if (!files.demands(Output::SequenceCpp))
      emitRemark(sequence.getLoc())
          << "this sequence depends on its scalar arguments, so "
          << llvm::sys::path::filename(
                 files.pathOf(Output::SequenceCpp, device.getSymName(), sequence.getSymName()))
                 .str()
          << " holds a C++ function that builds its instruction stream; --scalar N=VALUE gives the "
             "stream for fixed values";
    return success();
  }

  BuildState &state;
  BuildFiles &files;
  aie::DeviceOp device;
  aie::RuntimeSequenceOp sequence;
};

} // namespace

FailureOr<SequenceInstructions> buildStream(const BuildState &state,
                                            aie::RuntimeSequenceOp sequence, bool isForElf) {
  InstructionOptions options{.foldHostAddressBias = !isForElf && state.request.foldHostAddressBias,
                             .compact = state.request.compile.compactInstructions,
                             .isRelocated = isForElf};
  if (!scalarArgumentsOf(sequence).empty())
    options.scalars = state.request.scalars;
  return buildInstructions(sequence, options);
}

LogicalResult addSequences(BuildState &state) {
  BuildFiles &files = state.files;
  bool hasSequence = false;
  bool usesScalars = false;
  for (aie::DeviceOp device : state.devices)
    for (aie::RuntimeSequenceOp sequence : state.sequencesOf(device)) {
      hasSequence = true;
      usesScalars |= !scalarArgumentsOf(sequence).empty();
      if (failed(SequenceFiles(state, device, sequence).addAll()))
        return failure();
    }
  if (!usesScalars && !state.request.scalars.empty())
    warnAt(UnknownLoc::get(state.module.getContext()), Warning::UnusedFlag,
           "--scalar has no effect, since no sequence uses a scalar argument");
  for (Output kind : {Output::Instructions, Output::InstructionElf, Output::SequenceCpp,
                      Output::SequenceIr, Output::LocationMap})
    if (!hasSequence && files.demands(kind))
      return emitError(state.module.getLoc(),
                       "the design has no aie.runtime_sequence, so it has no "
                       "instructions; add one, or do not ask for them");
  if (files.wants(Output::LoweredIr) &&
      failed(files.add(Output::LoweredIr, state.module, "", "", printModule(state.module))))
    return failure();
  if (!files.demands(Output::Parameters) && scratchpadParametersOf(state.module).empty())
    return success();
  return files.add(Output::Parameters, state.module, "", "", parameterFileOf(state.module));
}

} // namespace tessera
