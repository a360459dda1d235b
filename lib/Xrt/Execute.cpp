// From a run's arguments to a launch of the simulator.
#include "Buffer.h"
#include "Failure.h"
#include "Printing.h"
#include "Run.h"
#include "tessera/Program/ReadProgram.h"
#include "tessera/Support/Interruption.h"
#include "tessera/Support/WarningNames.h"

namespace tessera::runtime {
namespace {

constexpr uint64_t kTransactionOpcode = 3;
/// The word of a stream's header that holds its length in bytes.
constexpr size_t kStreamLengthWord = 3;

void warnIfUnsynced(const Run &run, const Buffer &buffer, const std::string &role) {
  const std::optional<size_t> byte = buffer.firstUnsyncedByte();
  if (!byte)
    return;
  const std::string subject = llvm::formatv("{0} of kernel '{1}'", role, run.kernel->name);
  stateOf(run.kernel->context)
      .warnOnce(Warning::UnsyncedBuffer, subject,
                llvm::formatv("{0} was written but not synced, first at byte {1}, so an NPU "
                              "may see stale data; call sync(XCL_BO_SYNC_BO_TO_DEVICE) "
                              "after writing it",
                              subject, *byte));
}

std::string roleOf(const Run &run, size_t index) {
  return llvm::formatv("argument {0} ({1})", index, run.kernel->arguments[index].name);
}

/// Hosts give the count in words or in bytes, so it is only a bound on the stream's own length.
InstructionStream streamInArguments(const Run &run) {
  const size_t stream = run.kernel->firstBuffer - 2;
  const xrt::bo &instructions = run.arguments[stream].buffer;
  if (!instructions)
    fail("argument {0} of kernel '{1}' must be the buffer of instructions", stream,
         run.kernel->name);
  const Buffer &buffer = stateOf(instructions);
  warnIfUnsynced(run, buffer, roleOf(run, stream));
  std::vector<uint32_t> words(
      std::min<uint64_t>(buffer.bytes.size() / kWordBytes, run.arguments[stream + 1].number));
  llvm::copy(buffer.bytes.take_front(words.size() * kWordBytes),
             reinterpret_cast<uint8_t *>(words.data()));
  if (words.size() > kStreamLengthWord && words[kStreamLengthWord] / kWordBytes > kStreamLengthWord)
    words.resize(std::min<size_t>(words.size(), words[kStreamLengthWord] / kWordBytes));
  return valueOf(
      readInstructionStream(words),
      llvm::formatv("arguments {0} and {1} of kernel '{2}' give {3} words that are not an "
                    "instruction stream: ",
                    stream, stream + 1, run.kernel->name, words.size()));
}

/// The arguments that hold a buffer which the stream uses.
std::set<size_t> usedBuffers(const Run &run, const InstructionStream &stream) {
  std::set<size_t> used;
  for (const Instruction &instruction : stream.instructions)
    if (const auto *patch = std::get_if<AddressPatch>(&instruction))
      if (const size_t index = run.kernel->firstBuffer + patch->argument;
          index < run.arguments.size() && run.arguments[index].buffer)
        used.insert(index);
  return used;
}

/// A run that starts again with the same instructions need not read them again.
const Sequence &sequenceInArguments(Run &run) {
  const Kernel &kernel = *run.kernel;
  const xrt::bo &buffer = run.arguments[kernel.firstBuffer - 2].buffer;
  const uint64_t count = run.arguments[kernel.firstBuffer - 1].number;
  if (!run.instructions || !buffer || count != run.instructions->count ||
      !stateOf(buffer).bytes.equals(run.instructions->bytes)) {
    Sequence read =
        sequenceFor(stateOf(kernel.context).program, {"", streamInArguments(run)}, kernel.image);
    run.instructions = {stateOf(buffer).bytes.vec(), count, std::move(read)};
  }
  return run.instructions->sequence;
}

ert_cmd_state commandStateOf(const sim::Outcome &outcome) {
  if (outcome.done() && std::ranges::none_of(outcome.warnings, &sim::Finding::isFatal))
    return ERT_CMD_STATE_COMPLETED;
  return outcome.status == sim::Outcome::Status::Hang ? ERT_CMD_STATE_TIMEOUT : ERT_CMD_STATE_ERROR;
}

} // namespace

void execute(Run &run) {
  const Kernel &kernel = *run.kernel;
  if (kernel.firstBuffer == XclbinKernel::kLeadingArguments &&
      run.arguments[0].number != kTransactionOpcode)
    fail("argument 0 of kernel '{0}' is the opcode {1}, but instruction streams run with {2}",
         kernel.name, run.arguments[0].number, kTransactionOpcode);
  Context &context = stateOf(kernel.context);
  const Sequence &sequence = kernel.sequence ? *kernel.sequence : sequenceInArguments(run);
  const xrt::embedding::listener *listener = currentListener();

  HostBuffers buffers;
  const std::set<size_t> used = usedBuffers(run, sequence.stream);
  for (const size_t index : used) {
    const Buffer &buffer = stateOf(run.arguments[index].buffer);
    if (!listener || listener->needs_syncs)
      warnIfUnsynced(run, buffer, roleOf(run, index));
    buffers[index - kernel.firstBuffer] = {buffer.bytes, kernel.arguments[index].name};
  }
  // An ELF's own control packets take the place of whatever the host passes there.
  for (const auto &[number, argument] : sequence.arguments)
    if (!argument.content.empty())
      buffers.erase(number);
  std::vector<uint32_t> scratchpad;
  if (run.scratchpad) {
    warnIfUnsynced(run, stateOf(run.scratchpad), "the scratchpad");
    scratchpad.resize(run.scratchpad.size() / kWordBytes);
    run.scratchpad.read(scratchpad.data());
  }

  std::optional<Interruption> interruption;
  if (listener)
    interruption.emplace(listener->poll);
  const sim::Outcome outcome = context.launch(sequence, buffers, scratchpad);
  // What the device wrote needs no sync to reach a later run.
  for (const size_t index : used)
    stateOf(run.arguments[index].buffer).markSynced();
  const bool isAborted = interruption && interruption->hasStoppedWork();
  run.state = isAborted ? ERT_CMD_STATE_ABORT : commandStateOf(outcome);
  run.report.clear();
  llvm::raw_string_ostream os(run.report);
  outcome.print(os);
  if (run.state == ERT_CMD_STATE_COMPLETED || !listener || listener->wants_failures)
    print(run.report);
}

} // namespace tessera::runtime
