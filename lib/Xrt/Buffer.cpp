#include "Buffer.h"

#include "Failure.h"

#include "llvm/Support/Memory.h"
#include "llvm/Support/Process.h"

namespace tessera::runtime {

/// Pages of zeros, which take no memory until they are written.
class Allocation {
public:
  uint8_t *add(size_t size) {
    using llvm::sys::Memory;
    std::error_code error;
    const llvm::sys::MemoryBlock block =
        Memory::allocateMappedMemory(size, nullptr, Memory::MF_READ | Memory::MF_WRITE, error);
    if (error || block.allocatedSize() < size)
      fail("cannot allocate a buffer of {0} bytes", size);
    return static_cast<uint8_t *>(blocks.emplace_back(block).base());
  }

private:
  std::vector<llvm::sys::OwningMemoryBlock> blocks;
};

Buffer Buffer::part(size_t size, size_t offset, const char *action) const {
  if (offset > bytes.size() || size > bytes.size() - offset)
    fail<std::out_of_range>("cannot {0} {1} bytes at offset {2} of a buffer of {3} bytes", action,
                            size, offset, bytes.size());
  return {allocation, bytes.slice(offset, size), synced.slice(offset, size), flags, group};
}

void Buffer::markSynced() const { llvm::copy(bytes, synced.begin()); }

std::optional<size_t> Buffer::firstUnsyncedByte() const {
  if (std::memcmp(bytes.data(), synced.data(), bytes.size()) == 0)
    return std::nullopt;
  return llvm::mismatch(bytes, synced).first - bytes.begin();
}

static std::shared_ptr<Buffer> allocate(size_t size, xrt::bo::flags flags, xrt::memory_group group,
                                        void *memory) {
  if (size == 0)
    fail<std::invalid_argument>("a buffer cannot be empty");
  const size_t pageBytes = llvm::sys::Process::getPageSizeEstimate();
  if (reinterpret_cast<uintptr_t>(memory) % pageBytes != 0)
    fail<std::invalid_argument>("a buffer's memory must be aligned to {0} bytes", pageBytes);
  auto allocation = std::make_shared<Allocation>();
  uint8_t *bytes = memory ? static_cast<uint8_t *>(memory) : allocation->add(size);
  return std::make_shared<Buffer>(
      Buffer{allocation, {bytes, size}, {allocation->add(size), size}, flags, group});
}

} // namespace tessera::runtime

using namespace tessera::runtime;

namespace xrt {

bo::bo(size_t size, flags kind, memory_group group, void *memory)
    : handle(allocate(size, kind, group, memory)) {}

bo::bo(const bo &parent, size_t size, size_t offset)
    : handle(std::make_shared<Buffer>(stateOf(parent).part(size, offset, "make a sub-buffer of"))) {
}

size_t bo::size() const { return stateOf(*this).bytes.size(); }
uint64_t bo::address() const { return reinterpret_cast<uintptr_t>(stateOf(*this).bytes.data()); }
memory_group bo::get_memory_group() const { return stateOf(*this).group; }
bo::flags bo::get_flags() const { return stateOf(*this).flags; }
void *bo::map() { return stateOf(*this).bytes.data(); }

void bo::write(const void *source, size_t size, size_t offset) {
  std::memmove(stateOf(*this).part(size, offset, "write").bytes.data(), source, size);
}

void bo::read(void *target, size_t size, size_t offset) {
  std::memmove(target, stateOf(*this).part(size, offset, "read").bytes.data(), size);
}

void bo::copy(const bo &source, size_t size, size_t source_offset, size_t offset) {
  write(stateOf(source).part(size, source_offset, "copy").bytes.data(), size, offset);
  sync(XCL_BO_SYNC_BO_TO_DEVICE, size, offset);
}

void bo::sync(xclBOSyncDirection direction, size_t size, size_t offset) {
  const Buffer range = stateOf(*this).part(size, offset, "sync");
  if (direction == XCL_BO_SYNC_BO_TO_DEVICE)
    range.markSynced();
}

} // namespace xrt
