#pragma once

#include "xrt/detail/ert.h"
#include "xrt/xrt_bo.h"

#include <type_traits>

namespace xrt {

class kernel;

/// One launch of a kernel, which can be repeated. start() simulates all of it, so a wait never
/// blocks: a run that hangs has ended with ERT_CMD_STATE_TIMEOUT, and one that faults with
/// ERT_CMD_STATE_ERROR.
class run : public detail::handle<tessera::runtime::Run> {
public:
  class command_error : public std::runtime_error {
  public:
    command_error(ert_cmd_state state, const std::string &message)
        : runtime_error(message), state(state) {}
    ert_cmd_state get_command_state() const { return state; }

  private:
    ert_cmd_state state;
  };

  run() = default;
  explicit run(const kernel &function);

  void set_arg(int index, const bo &buffer);
  void set_arg(int index, const void *value, size_t bytes);
  template <typename T, typename = std::enable_if_t<std::is_scalar<T>::value>>
  void set_arg(int index, T value) {
    set_arg(index, &value, sizeof value);
  }
  template <typename T>
  void set_arg(const std::string &name, const T &value) {
    set_arg(index_of(name), value);
  }

  void start();
  /// Sets the first arguments, and starts.
  template <typename... Arguments>
  void operator()(const Arguments &...arguments) {
    set_args(0, arguments...);
    start();
  }

  ert_cmd_state state() const;
  ert_cmd_state wait(const std::chrono::milliseconds & = {}) const;
  ert_cmd_state wait(unsigned milliseconds) const {
    return wait(std::chrono::milliseconds(milliseconds));
  }
  /// Throws command_error, with the simulator's report, unless the run completed.
  void wait2() const;
  std::cv_status wait2(const std::chrono::milliseconds &) const {
    wait2();
    return std::cv_status::no_timeout;
  }

  /// The words that hold the run-time parameters of an ELF's sequence.
  bo get_ctrl_scratchpad_bo() const;

private:
  int index_of(const std::string &name) const;
  void set_args(int) {}
  template <typename First, typename... Rest>
  void set_args(int index, const First &first, const Rest &...rest) {
    set_arg(index, first);
    set_args(index + 1, rest...);
  }
};

class kernel : public detail::handle<tessera::runtime::Kernel> {
public:
  enum class cu_access_mode : uint8_t { exclusive, shared, none };

  kernel() = default;
  kernel(const hw_context &context, const std::string &name);
  kernel(const device &npu, const uuid &xclbin_id, const std::string &name,
         cu_access_mode = cu_access_mode::shared)
      : kernel(hw_context(npu, xclbin_id), name) {}

  std::string get_name() const;
  int group_id(int argument) const;

  /// Returns a run that has been started with these arguments.
  template <typename... Arguments>
  run operator()(const Arguments &...arguments) const {
    run launch(*this);
    launch(arguments...);
    return launch;
  }

protected:
  explicit kernel(std::shared_ptr<tessera::runtime::Kernel> state) : handle(std::move(state)) {}
};

} // namespace xrt
