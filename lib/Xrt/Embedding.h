// What `pyxrt` needs of the library beyond XRT's interface.
#pragma once

#include "xrt/xrt_kernel.h"

namespace xrt::embedding {

/// Takes the place of the standard streams, and may stop a run.
struct listener {
  std::string &output; ///< Gets what cores print.
  std::string &errors; ///< Gets reports, warnings and notes.
  /// As for tessera::Interruption. A run that it stops has the state ERT_CMD_STATE_ABORT.
  std::function<bool()> poll;
};

/// For the calls of this thread. Returns the one that it replaces; either may be null.
const listener *listen(const listener *to);

/// Starts a run and waits for it, for a caller that would sync every buffer for an NPU. A hang or a
/// fault is not printed, but left for report_of().
ert_cmd_state execute(run &launch);

/// Of the run's last launch, with its warnings.
std::string report_of(const run &launch);

} // namespace xrt::embedding
