#include "Run.h"
#include "xrt/experimental/xrt_kernel.h"

using namespace tessera::runtime;

struct tessera::runtime::RunList {
  xrt::hw_context context;
  std::vector<xrt::run> runs;
};

namespace xrt {

runlist::runlist(const hw_context &context) : handle(std::make_shared<RunList>(context)) {}
runlist::~runlist() = default;

void runlist::add(const run &launch) {
  RunList &list = stateOf(*this);
  const Kernel &function = *stateOf(launch).kernel;
  if (function.context != list.context)
    fail<std::invalid_argument>("kernel '{0}' belongs to another context than the run list",
                                function.name);
  list.runs.push_back(launch);
}

void runlist::add(run &&launch) { add(std::as_const(launch)); }

void runlist::reset() { stateOf(*this).runs.clear(); }

void runlist::execute() {
  // None starts unless all can.
  std::vector<Launch> launches;
  for (const run &launch : stateOf(*this).runs)
    launches.emplace_back(stateOf(launch), Launch::Caller::Host);
  std::shared_ptr<const Command> last;
  for (Launch &launch : launches)
    last = std::move(launch).submit(last);
}

ert_cmd_state runlist::state() const {
  for (const run &launch : stateOf(*this).runs)
    if (const ert_cmd_state state = launch.state(); state != ERT_CMD_STATE_COMPLETED)
      return state;
  return ERT_CMD_STATE_COMPLETED;
}

int runlist::poll() const {
  return std::ranges::all_of(stateOf(*this).runs, [](const run &launch) {
    return !stateOf(launch).command || stateOf(launch).command->hasEnded();
  });
}

std::cv_status runlist::wait(const std::chrono::milliseconds &timeout) const {
  const std::vector<run> &runs = stateOf(*this).runs;
  const Deadline deadline = deadlineAfter(timeout);
  if (!std::ranges::all_of(runs,
                           [&](const run &launch) { return stateOf(launch).await(deadline); })) {
    for (const run &launch : runs)
      if (const std::shared_ptr<Command> &command = stateOf(launch).command)
        command->isOverdue = true;
    return std::cv_status::timeout;
  }
  for (const run &launch : runs) {
    const ert_cmd_state state = launch.state();
    if (state == ERT_CMD_STATE_TIMEOUT)
      throw aie_error(launch, state, stateOf(launch).failure());
    if (state != ERT_CMD_STATE_COMPLETED)
      throw command_error(launch, state, stateOf(launch).failure());
  }
  return std::cv_status::no_timeout;
}

runlist::command_error::command_error(const run &failed, ert_cmd_state state,
                                      const std::string &message)
    : handle(std::make_shared<FailedRun>(state, message, failed)) {}
run runlist::command_error::get_run() const { return stateOf(*this).run; }
ert_cmd_state runlist::command_error::get_command_state() const { return stateOf(*this).state; }
const char *runlist::command_error::what() const noexcept { return get_handle()->message.c_str(); }

runlist::aie_error::aie_error(const run &failed, ert_cmd_state state, const std::string &message)
    : command_error(failed, state, message) {}
detail::span<const uint32_t> runlist::aie_error::data() const { return {}; }

} // namespace xrt
