#pragma once

#include "tessera/Program/Program.h"
#include "tessera/Trace/Recorder.h"

namespace tessera {

/// What a session of `program` has recorded, in the user's names and the Chrome trace format.
std::string timelineOf(const trace::Recorder &recorder, const Program &program);

} // namespace tessera
