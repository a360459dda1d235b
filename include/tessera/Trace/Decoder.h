// Turns the packets that trace units send into a timeline.
#pragma once

#include "tessera/Trace/Setup.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace tessera::trace {

/// Reads a capture that is text, with words in hexadecimal, or else raw little-endian words.
llvm::Expected<std::vector<uint32_t>> parseCapture(llvm::StringRef content);

/// Decodes whatever the capture holds, and returns warnings about the rest. Time is linear in the
/// capture and the timeline, and memory is constant.
std::vector<std::string> decode(llvm::ArrayRef<uint32_t> capture, const Setup &setup,
                                TimelineSink &sink);

} // namespace tessera::trace
