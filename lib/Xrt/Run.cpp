#include "Run.h"

#include "Embedding.h"
#include "Failure.h"
#include "Printing.h"
#include "xrt/experimental/xrt_ext.h"

namespace tessera::runtime {

Run::Run(std::shared_ptr<const Kernel> function)
    : kernel(std::move(function)), arguments(kernel->arguments.size()) {}

Run::~Run() {
  if (!command)
    return;
  if (command->isOverdue)
    command->queue->cancel(*command);
  command->queue->wait(*command);
}

bool Run::await(Deadline deadline) const {
  // A callback may start the run again.
  const std::shared_ptr<Command> awaited = command;
  if (!awaited)
    return true;
  if (!awaited->queue->wait(*awaited, deadline)) {
    awaited->isOverdue = true;
    if (stateOf(kernel->context).warner->isNew("an expired wait"))
      print("tessera: note: a wait for kernel '" + kernel->name +
            "' has expired, and its run goes on; the simulator is slower than an NPU, so the host "
            "may need a longer timeout\n");
    return false;
  }
  if (awaited->problem)
    std::rethrow_exception(awaited->problem);
  return true;
}

std::string Run::failure() const {
  return llvm::formatv("kernel '{0}' did not complete:\n{1}", kernel->name,
                       command ? command->report : "it was not started");
}

} // namespace tessera::runtime

using namespace tessera;
using namespace tessera::runtime;

namespace xrt {

run::run(const kernel &function) : handle(std::make_shared<Run>(sharedStateOf(function))) {}
run::~run() = default;

int run::get_arg_index(const std::string &name) const {
  const Kernel &function = *stateOf(*this).kernel;
  for (const auto &[index, argument] : llvm::enumerate(function.arguments))
    if (argument.name == name)
      return static_cast<int>(index);
  fail<std::out_of_range>("kernel '{0}' has no argument '{1}'", function.name, name);
}

void run::set_arg_at_index(int index, const bo &buffer) {
  Run &self = stateOf(*this);
  if (const KernelArgument &argument = self.kernel->argument(index); !argument.memory)
    fail<std::invalid_argument>(
        "argument {0} ({1}) of kernel '{2}' is a number, not a buffer; the "
        "arguments start with the opcode 3, the instructions and their count",
        index, argument.name, self.kernel->name);
  self.arguments[index] = {buffer};
}

void run::set_arg_at_index(int index, const void *value, size_t bytes) {
  Run &self = stateOf(*this);
  const KernelArgument &argument = self.kernel->argument(index);
  uint64_t number = 0;
  std::memcpy(&number, value, std::min(bytes, sizeof number));
  if (argument.memory && number != 0)
    fail<std::invalid_argument>(
        "argument {0} ({1}) of kernel '{2}' is {3}, but takes a buffer, or 0 "
        "for none",
        index, argument.name, self.kernel->name, number);
  self.arguments[index] = {bo(), number};
}

void run::update_arg_at_index(int index, const bo &buffer) { set_arg_at_index(index, buffer); }
void run::update_arg_at_index(int index, const void *value, size_t bytes) {
  set_arg_at_index(index, value, bytes);
}

void run::start() { Launch(stateOf(*this), Launch::Caller::Host).submit(); }

void run::start(const autostart &) {
  fail("kernel '{0}' cannot restart itself, as only an FPGA's can; call start() for each launch",
       stateOf(*this).kernel->name);
}

ert_cmd_state embedding::execute(run &launch) {
  Launch(stateOf(launch), Launch::Caller::Embedder).submit();
  return launch.wait();
}

ert_cmd_state run::abort() {
  if (const std::shared_ptr<Command> command = stateOf(*this).command)
    command->queue->cancel(*command);
  return wait();
}

ert_cmd_state run::state() const {
  const Run &self = stateOf(*this);
  const ert_cmd_state now = self.state();
  if (self.command)
    self.command->queue->deliver();
  return now;
}

ert_cmd_state run::wait(const std::chrono::milliseconds &timeout) const {
  const Run &self = stateOf(*this);
  return self.await(deadlineAfter(timeout)) ? self.state() : ERT_CMD_STATE_TIMEOUT;
}

std::cv_status run::wait2(const std::chrono::milliseconds &timeout) const {
  const Run &self = stateOf(*this);
  if (!self.await(deadlineAfter(timeout)))
    return std::cv_status::timeout;
  if (self.state() == ERT_CMD_STATE_TIMEOUT)
    throw aie_error(*this, self.failure());
  if (self.state() != ERT_CMD_STATE_COMPLETED)
    throw command_error(*this, self.failure());
  return std::cv_status::no_timeout;
}

void run::add_callback(ert_cmd_state state,
                       std::function<void(const void *, ert_cmd_state, void *)> callback,
                       void *data) {
  if (state != ERT_CMD_STATE_COMPLETED)
    fail<std::invalid_argument>("a callback can be added only for ERT_CMD_STATE_COMPLETED");
  Run &self = stateOf(*this);
  self.callbacks.emplace_back([key = &self, callback = std::move(callback),
                               data](ert_cmd_state last) { callback(key, last, data); });
}

uint32_t run::return_code() const { return 0; }

ert_packet *run::get_ert_packet() const {
  Run &self = stateOf(*this);
  const Kernel &function = *self.kernel;
  const ert_cmd_opcode fromElf = function.design->elf ? ERT_START_NPU_PREEMPT_ELF : ERT_START_NPU;
  self.packet.state = self.state();
  self.packet.opcode = function.sequence ? fromElf : ERT_START_CU;
  self.packet.type = ERT_CU;
  return &self.packet;
}

std::string embedding::report_of(const run &launch) {
  const std::shared_ptr<Command> command = stateOf(launch).command;
  return command && command->hasEnded() ? command->report : "";
}

bo run::get_ctrl_scratchpad_bo() const {
  Run &self = stateOf(*this);
  if (self.scratchpad)
    return self.scratchpad;
  if (!self.kernel->sequence)
    fail("kernel '{0}' has no scratchpad, since its instructions do not come from an ELF; build "
         "with --get-full-elf",
         self.kernel->name);
  uint64_t size = 0;
  for (const Instruction &instruction : self.kernel->sequence->stream.instructions)
    if (const auto *create = std::get_if<CreateScratchpad>(&instruction))
      size = std::max<uint64_t>(size, llvm::alignTo(create->sizeBytes, kWordBytes));
  if (size == 0)
    fail("kernel '{0}' has no scratchpad, since its sequence has no parameters", self.kernel->name);
  return self.scratchpad = ext::bo(self.kernel->context, size);
}

run::command_error::command_error(ert_cmd_state state, const std::string &message)
    : handle(std::make_shared<FailedRun>(state, message)) {}
run::command_error::command_error(const run &failed, const std::string &message)
    : command_error(failed.state(), message) {}
ert_cmd_state run::command_error::get_command_state() const { return stateOf(*this).state; }
const char *run::command_error::what() const noexcept { return get_handle()->message.c_str(); }

run::aie_error::aie_error(const run &failed, const std::string &message)
    : command_error(failed, message) {}
detail::span<const uint32_t> run::aie_error::data() const { return {}; }

} // namespace xrt
