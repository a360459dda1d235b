#include "Run.h"

#include "Embedding.h"
#include "Failure.h"
#include "xrt/experimental/xrt_kernel.h"

using namespace tessera;
using namespace tessera::runtime;

struct tessera::runtime::RunList {
  xrt::hw_context context;
  std::vector<xrt::run> runs;
};

namespace xrt {

run::run(const kernel &function)
    : handle(std::make_shared<Run>(
          function.get_handle(), std::vector<Run::Argument>(stateOf(function).arguments.size()))) {}

int run::index_of(const std::string &name) const {
  const Kernel &function = *stateOf(*this).kernel;
  for (const auto &[index, argument] : llvm::enumerate(function.arguments))
    if (argument.name == name)
      return static_cast<int>(index);
  fail<std::out_of_range>("kernel '{0}' has no argument '{1}'", function.name, name);
}

void run::set_arg(int index, const bo &buffer) {
  Run &self = stateOf(*this);
  if (const KernelArgument &argument = self.kernel->argument(index); !argument.memory)
    fail<std::invalid_argument>(
        "argument {0} ({1}) of kernel '{2}' is a number, not a buffer; the "
        "arguments start with the opcode 3, the instructions and their count",
        index, argument.name, self.kernel->name);
  self.arguments[index] = {buffer};
}

void run::set_arg(int index, const void *value, size_t bytes) {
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

void run::start() { execute(stateOf(*this)); }

ert_cmd_state run::state() const { return stateOf(*this).state; }

ert_cmd_state run::wait(const std::chrono::milliseconds &) const { return state(); }

void run::wait2() const {
  const Run &self = stateOf(*this);
  if (self.state != ERT_CMD_STATE_COMPLETED)
    throw command_error(self.state,
                        llvm::formatv("kernel '{0}' did not complete:\n{1}", self.kernel->name,
                                      self.report.empty() ? "it was not started" : self.report));
}

std::string embedding::report_of(const run &launch) { return stateOf(launch).report; }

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
  return self.scratchpad = bo(size, bo::flags::host_only, 0, nullptr);
}

runlist::runlist(const hw_context &context) : handle(std::make_shared<RunList>(context)) {}

void runlist::add(const run &launch) {
  RunList &list = stateOf(*this);
  const Kernel &function = *stateOf(launch).kernel;
  if (function.context != list.context)
    fail<std::invalid_argument>("kernel '{0}' belongs to another context than the run list",
                                function.name);
  list.runs.push_back(launch);
}

void runlist::reset() { stateOf(*this).runs.clear(); }

void runlist::execute() {
  bool hasFailed = false;
  for (run &launch : stateOf(*this).runs) {
    if (hasFailed) {
      stateOf(launch).state = ERT_CMD_STATE_ABORT;
      stateOf(launch).report = "an earlier run of its list failed";
      continue;
    }
    launch.start();
    hasFailed = launch.state() != ERT_CMD_STATE_COMPLETED;
  }
}

ert_cmd_state runlist::state() const {
  for (const run &launch : stateOf(*this).runs)
    if (launch.state() != ERT_CMD_STATE_COMPLETED)
      return launch.state();
  return ERT_CMD_STATE_COMPLETED;
}

void runlist::wait() const {
  for (const run &launch : stateOf(*this).runs) {
    try {
      launch.wait2();
    } catch (const run::command_error &cause) {
      throw command_error(launch, cause);
    }
  }
}

} // namespace xrt
