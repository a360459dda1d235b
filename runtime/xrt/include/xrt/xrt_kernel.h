#pragma once

#include "xrt/detail/ert.h"
#include "xrt/xrt_bo.h"

#include <type_traits>

namespace xrt {

class kernel;

struct autostart {
  unsigned iterations = 0;
};

/// One launch of a kernel, which can be repeated. A run that hangs ends with ERT_CMD_STATE_TIMEOUT,
/// and one that faults with ERT_CMD_STATE_ERROR.
class run : public detail::handle<tessera::runtime::Run> {
public:
  class command_error : public detail::handle<tessera::runtime::FailedRun>, public std::exception {
  public:
    command_error(ert_cmd_state state, const std::string &message);
    command_error(const run &failed, const std::string &message);
    ert_cmd_state get_command_state() const;
    const char *what() const noexcept override;

  private:
    std::shared_ptr<void> padding; ///< XRT's class has a second pointer, which hosts copy.
  };

  /// For a run that has timed out.
  class aie_error : public command_error {
  public:
    aie_error(const run &failed, const std::string &message);
    /// Empty: what() has the simulator's report, in place of the firmware's.
    detail::span<const uint32_t> data() const;
  };

  run() = default;
  explicit run(const kernel &function);
  run(const run &) = default;
  run(run &&) = default;
  run &operator=(const run &) = default;
  run &operator=(run &&) = default;
  /// The last copy waits for the launch, or aborts it if a wait for it has expired.
  ~run();

  /// A buffer, or any other value by its bytes.
  template <typename T>
  void set_arg(int index, const T &value) {
    if constexpr (std::is_base_of_v<bo, T>)
      set_arg_at_index(index, value);
    else
      set_arg_at_index(index, &value, sizeof(T));
  }
  void set_arg(int index, const void *value, size_t bytes) {
    set_arg_at_index(index, value, bytes);
  }
  template <typename T>
  void set_arg(const std::string &name, const T &value) {
    set_arg(get_arg_index(name), value);
  }
  /// Takes effect at the next start.
  template <typename... Value>
  void update_arg(int index, const Value &...value) {
    set_arg(index, value...);
  }

  /// Returns at once. The runs of a context are made in the order of their starts.
  void start();
  /// Throws, since only an FPGA's kernel restarts itself.
  void start(const autostart &);
  /// Sets the first arguments, and starts.
  template <typename... Arguments>
  void operator()(const Arguments &...arguments) {
    [[maybe_unused]] int index = 0;
    (set_arg(index++, arguments), ...);
    start();
  }
  /// Ends the launch early, and returns its last state.
  ert_cmd_state abort();

  ert_cmd_state state() const;
  /// A timeout of 0 is none. If it expires, this gives ERT_CMD_STATE_TIMEOUT and the run goes on.
  ert_cmd_state wait(const std::chrono::milliseconds &timeout = {}) const;
  ert_cmd_state wait(unsigned milliseconds) const {
    return wait(std::chrono::milliseconds(milliseconds));
  }
  /// Throws command_error, with the simulator's report, if the run ends without completing.
  std::cv_status wait2(const std::chrono::milliseconds &timeout) const;
  void wait2() const { wait2(std::chrono::milliseconds(0)); }
  /// `callback` is called at the end of each later launch, on any thread.
  void add_callback(ert_cmd_state state,
                    std::function<void(const void *, ert_cmd_state, void *)> callback, void *data);

  /// 0, since an NPU's kernel returns nothing.
  uint32_t return_code() const;
  /// The header of the command as it is now, with no payload.
  ert_packet *get_ert_packet() const;
  /// The words that hold the run-time parameters of an ELF's sequence.
  bo get_ctrl_scratchpad_bo() const;

private:
  int get_arg_index(const std::string &name) const;
  void set_arg_at_index(int index, const bo &buffer);
  void set_arg_at_index(int index, const void *value, size_t bytes);
  void update_arg_at_index(int index, const bo &buffer);
  void update_arg_at_index(int index, const void *value, size_t bytes);
};

class kernel : public detail::handle<tessera::runtime::Kernel> {
public:
  enum class cu_access_mode : uint8_t { exclusive, shared, none };

  kernel() = default;
  kernel(const hw_context &context, const std::string &name);
  kernel(const device &npu, const uuid &xclbin_id, const std::string &name,
         cu_access_mode mode = cu_access_mode::shared);
  kernel(const device &npu, const uuid &xclbin_id, const std::string &name, bool is_exclusive);
  kernel(const kernel &) = default;
  kernel(kernel &&) = default;
  kernel &operator=(const kernel &) = default;
  kernel &operator=(kernel &&) = default;
  ~kernel();

  std::string get_name() const;
  xclbin get_xclbin() const;
  int group_id(int argument) const;
  uint32_t offset(int argument) const;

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
