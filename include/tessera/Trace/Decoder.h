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

/// The trace of one call of a sequence.
struct CallCapture {
  std::string call;
  llvm::ArrayRef<uint32_t> words;
  const Setup *setup = nullptr;
};

/// The same for one or more calls. Those that recorded nothing are left out, and if several remain,
/// units are named by their call too.
std::vector<std::string> decodeCalls(llvm::ArrayRef<CallCapture> captures, TimelineSink &sink);

} // namespace tessera::trace
