#pragma once

#include "xrt/xrt_kernel.h"

namespace xrt {

/// Runs of one context, made in order until one fails.
class runlist : public detail::handle<tessera::runtime::RunList> {
public:
  class command_error : public run::command_error {
  public:
    command_error(run failed, const run::command_error &cause)
        : run::command_error(cause), failed(std::move(failed)) {}
    run get_run() const { return failed; }

  private:
    run failed;
  };

  runlist() = default;
  explicit runlist(const hw_context &context);

  void add(const run &launch);
  void reset();
  void execute();

  /// That of the first run that did not complete, if any.
  ert_cmd_state state() const;
  /// Throws command_error for that run.
  void wait() const;
  std::cv_status wait(const std::chrono::milliseconds &) const {
    wait();
    return std::cv_status::no_timeout;
  }
};

} // namespace xrt
