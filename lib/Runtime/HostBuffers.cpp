#include "tessera/Runtime/HostBuffers.h"

#include "tessera/Support/Error.h"
#include "tessera/Support/Files.h"

namespace tessera {

constexpr uint64_t kMaxHostBufferBytes = uint64_t{1} << 32;

HostBuffers borrow(OwnedBuffers &buffers) {
  HostBuffers views;
  for (auto &[number, bytes] : buffers)
    views[number] = borrow(bytes);
  return views;
}

bool fitsHostBuffer(const TraceRegion &region) {
  return region.argument < kMaxArguments &&
         std::max(region.offset, region.bytes) <= kMaxHostBufferBytes;
}

llvm::Error addMissingBuffers(const Sequence &sequence, OwnedBuffers &buffers) {
  for (const auto &[number, argument] : sequence.arguments) {
    if (!argument.content.empty()) {
      const llvm::StringRef packets = bytesOf(argument.content);
      if (!buffers.try_emplace(number, packets.begin(), packets.end()).second)
        return makeError("argument {0} holds the compiler's control packets, and takes no --in",
                         number);
    }
    if (buffers.contains(number))
      continue;
    if (!argument.bytes)
      return makeError("argument {0} has a dynamic shape, so give its length with --in {0}=FILE",
                       number);
    if (*argument.bytes > kMaxHostBufferBytes)
      return makeError("argument {0} takes {1} bytes, but a host buffer may take at most {2}",
                       number, *argument.bytes, kMaxHostBufferBytes);
    buffers[number].resize(*argument.bytes);
  }
  for (const TraceRegion &region : sequence.traceRegions) {
    if (!fitsHostBuffer(region))
      return makeError(
          "the trace buffer must be one of the first {0} arguments and take at most {1} bytes",
          kMaxArguments, kMaxHostBufferBytes);
    // The trace buffer may be an argument that the sequence does not declare.
    if (region.offset == 0)
      buffers.try_emplace(region.argument, region.bytes);
  }
  return llvm::Error::success();
}

} // namespace tessera
