#pragma once

#include "xrt/xrt_kernel.h"

namespace xrt {

/// Runs of one context, made in order until one fails.
class runlist : public detail::handle<tessera::runtime::RunList> {
public:
  class command_error : public detail::handle<tessera::runtime::FailedRun>, public std::exception {
  public:
    command_error(const run &failed, ert_cmd_state state, const std::string &message);
    run get_run() const;
    ert_cmd_state get_command_state() const;
    const char *what() const noexcept override;
  };

  /// For a run that has timed out.
  class aie_error : public command_error {
  public:
    aie_error(const run &failed, ert_cmd_state state, const std::string &message);
    /// Empty: what() has the simulator's report, in place of the firmware's.
    detail::span<const uint32_t> data() const;
  };

  runlist() = default;
  explicit runlist(const hw_context &context);
  ~runlist();

  void add(const run &launch);
  void add(run &&launch);
  void reset();
  void execute();

  /// That of the first run that has not completed, if any.
  ert_cmd_state state() const;
  /// 0 until every run has ended.
  int poll() const;
  /// Throws command_error for the first run that failed.
  std::cv_status wait(const std::chrono::milliseconds &timeout) const;
  void wait() const { wait(std::chrono::milliseconds(0)); }
};

} // namespace xrt
