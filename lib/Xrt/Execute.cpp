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

/// `index` is that of an argument, or none for the scratchpad.
std::string roleOf(const Kernel &kernel, std::optional<size_t> index) {
  const std::string argument =
      index ? "argument " + std::to_string(*index) + " (" + kernel.arguments[*index].name + ")"
            : "the scratchpad";
  return argument + " of kernel '" + kernel.name + "'";
}

void warnIfUnsynced(const Run &run, const Buffer &buffer, std::optional<size_t> index) {
  const std::optional<size_t> byte = buffer.allocation->firstUnsyncedByte(buffer.bytes);
  if (!byte)
    return;
  const std::string subject = roleOf(*run.kernel, index);
  stateOf(run.kernel->context)
      .warner->warnOnce(
          Warning::UnsyncedBuffer, subject,
          llvm::formatv("{0} was written but not synced, first at byte {1}, so an NPU "
                        "may see stale data; call sync(XCL_BO_SYNC_BO_TO_DEVICE) "
                        "after writing it",
                        subject, *byte));
  // Or else these bytes would pass for the run's results.
  buffer.allocation->syncToDevice(buffer.bytes);
}

/// Hosts give the count in words or in bytes, so it is only a bound on the stream's own length.
InstructionStream streamInArguments(const Run &run) {
  const size_t stream = run.kernel->firstBuffer - 2;
  const xrt::bo &instructions = run.arguments[stream].buffer;
  if (!instructions)
    fail("argument {0} of kernel '{1}' must be the buffer of instructions", stream,
         run.kernel->name);
  const Buffer &buffer = stateOf(instructions);
  warnIfUnsynced(run, buffer, stream);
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
    Sequence read = sequenceFor(kernel.design->program, {"", streamInArguments(run)}, kernel.image);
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

Launch::Launch(Run &started, Caller caller) : run(&started), caller(caller) {
  const Kernel &kernel = *run->kernel;
  if (const std::shared_ptr<Command> last = run->command; last && !last->hasEnded()) {
    if (last->isOverdue)
      fail("a run of kernel '{0}' was started again before it ended; wait for it, or abort it",
           kernel.name);
    // An NPU might well have finished by now.
    last->queue->wait(*last);
  }
  if (kernel.firstBuffer == XclbinKernel::kLeadingArguments &&
      run->arguments[0].number != kTransactionOpcode)
    fail("argument 0 of kernel '{0}' is the opcode {1}, but instruction streams run with {2}",
         kernel.name, run->arguments[0].number, kTransactionOpcode);
  sequence = kernel.sequence ? kernel.sequence.get() : &sequenceInArguments(*run);
  kernel.design->settle(*sequence);
  for (const size_t index : usedBuffers(*run, sequence->stream)) {
    used.emplace_back(index, run->arguments[index].buffer);
    if (caller == Caller::Host)
      warnIfUnsynced(*run, stateOf(used.back().second), index);
  }
  if (run->scratchpad) {
    warnIfUnsynced(*run, stateOf(run->scratchpad), std::nullopt);
    scratchpad.resize(run->scratchpad.size() / kWordBytes);
    run->scratchpad.read(scratchpad.data());
  }
}

std::shared_ptr<Command> Launch::submit(std::shared_ptr<const Command> predecessor) && {
  const auto command = std::make_shared<Command>();
  command->predecessor = std::move(predecessor);
  command->queue = stateOf(run->kernel->context).queue;
  command->isListenedTo = currentListener() != nullptr;
  if (!run->callbacks.empty())
    command->onEnd = [callbacks = run->callbacks](ert_cmd_state state) {
      for (const auto &callback : callbacks)
        callback(state);
    };
  for (const auto &[index, buffer] : used)
    stateOf(buffer).allocation->lend(stateOf(buffer).bytes, command);
  const bool isAwaited = caller == Caller::Embedder;
  run->command = command;
  command->work = [launch = std::move(*this)](Command &own) { return launch.simulate(own); };
  command->queue->submit(command, isAwaited);
  return command;
}

ert_cmd_state Launch::simulate(Command &command) const {
  const Kernel &kernel = *run->kernel;
  HostBuffers buffers;
  for (const auto &[index, buffer] : used)
    buffers[index - kernel.firstBuffer] = {stateOf(buffer).bytes, kernel.arguments[index].name};
  // An ELF's own control packets take the place of whatever the host passes there.
  for (const auto &[number, argument] : sequence->arguments)
    if (!argument.content.empty())
      buffers.erase(number);

  const sim::Outcome outcome = kernel.design->launch(*sequence, buffers, scratchpad);
  const bool isAborted = Interruption::current()->hasStoppedWork();
  const ert_cmd_state state = isAborted ? ERT_CMD_STATE_ABORT : commandStateOf(outcome);
  // A run that failed has no results to read.
  const bool hasResults = caller == Caller::Host && state == ERT_CMD_STATE_COMPLETED;
  for (const auto &[index, handle] : used) {
    const Buffer &buffer = stateOf(handle);
    if (hasResults)
      buffer.allocation->noteLaunch(buffer.bytes, roleOf(kernel, index),
                                    stateOf(kernel.context).warner);
    else
      buffer.allocation->syncToDevice(buffer.bytes);
  }
  llvm::raw_string_ostream os(command.report);
  outcome.print(os);
  if (state == ERT_CMD_STATE_COMPLETED || (caller == Caller::Host && !isAborted))
    print(command.report);
  return state;
}

} // namespace tessera::runtime
