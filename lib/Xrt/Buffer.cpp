#include "Buffer.h"

#include "xrt/experimental/xrt_ext.h"

#include "llvm/Support/Process.h"

#include <sys/eventfd.h>
#include <unistd.h>

namespace tessera::runtime {

Allocation::Range Buffer::part(size_t size, size_t offset, const char *action) const {
  if (offset > bytes.size() || size > bytes.size() - offset)
    fail<std::out_of_range>("cannot {0} {1} bytes at offset {2} of a buffer of {3} bytes", action,
                            size, offset, bytes.size());
  return bytes.slice(offset, size);
}

namespace {

using Flags = xrt::bo::flags;

std::string nameOf(Flags flags) {
  switch (flags) {
  case Flags::normal:
    return "normal";
  case Flags::cacheable:
    return "cacheable";
  case Flags::device_only:
    return "device_only";
  case Flags::p2p:
    return "p2p";
  case Flags::svm:
    return "svm";
  default:
    return llvm::formatv("{0:x}", static_cast<uint32_t>(flags));
  }
}

std::shared_ptr<Buffer> allocate(size_t size, Flags flags, xrt::memory_group group, void *memory) {
  // The low 24 bits may name a bank.
  const auto kind = static_cast<Flags>(static_cast<uint32_t>(flags) & 0xFF000000);
  if (kind != Flags::host_only && (memory || kind != Flags::cacheable))
    fail("the NPU's driver refuses a buffer {0}with the flag {1}; give host_only "
         "(XRT_BO_FLAGS_HOST_ONLY){2}",
         memory ? "over the host's own memory " : "", nameOf(kind),
         memory ? "" : ", or cacheable for instructions");
  if (size == 0)
    fail<std::invalid_argument>("a buffer cannot be empty");
  const size_t pageBytes = llvm::sys::Process::getPageSizeEstimate();
  if (reinterpret_cast<uintptr_t>(memory) % pageBytes != 0)
    fail<std::invalid_argument>("a buffer's memory must be aligned to {0} bytes", pageBytes);
  const auto allocation = std::make_shared<Allocation>(size, memory);
  return std::make_shared<Buffer>(allocation, allocation->bytes(), kind, group);
}

struct Exports {
  std::mutex mutex;
  std::map<int, std::weak_ptr<Buffer>> buffers;
};

Exports &exports() {
  static Exports all;
  return all;
}

std::shared_ptr<Buffer> imported(pid_t process, int descriptor) {
  if (process != 0 && process != getpid())
    fail(
        "cannot import a buffer of process {0}: the simulator shares buffers only within a process",
        process);
  const std::scoped_lock lock(exports().mutex);
  std::shared_ptr<Buffer> buffer = exports().buffers[descriptor].lock();
  if (!buffer)
    fail("{0} is not the handle of a buffer that this process has exported and still holds",
         descriptor);
  return buffer;
}

} // namespace
} // namespace tessera::runtime

using namespace tessera::runtime;

namespace xrt {

bo::bo(xclDeviceHandle, void *memory, size_t size, flags kind, memory_group group)
    : handle(allocate(size, kind, group, memory)) {}
bo::bo(xclDeviceHandle npu, size_t size, flags kind, memory_group group)
    : bo(npu, nullptr, size, kind, group) {}

bo::bo(const device &, void *memory, size_t size, flags kind, memory_group group)
    : handle(allocate(size, kind, group, memory)) {}
bo::bo(const device &npu, void *memory, size_t size, memory_group group)
    : bo(npu, memory, size, flags::normal, group) {}
bo::bo(const device &npu, size_t size, flags kind, memory_group group)
    : bo(npu, nullptr, size, kind, group) {}
bo::bo(const device &npu, size_t size, memory_group group) : bo(npu, size, flags::normal, group) {}

bo::bo(const hw_context &, void *memory, size_t size, flags kind, memory_group group)
    : handle(allocate(size, kind, group, memory)) {}
bo::bo(const hw_context &context, void *memory, size_t size, memory_group group)
    : bo(context, memory, size, flags::normal, group) {}
bo::bo(const hw_context &context, size_t size, flags kind, memory_group group)
    : bo(context, nullptr, size, kind, group) {}
bo::bo(const hw_context &context, size_t size, memory_group group)
    : bo(context, size, flags::normal, group) {}

bo::bo(const device &, export_handle exported) : handle(imported(0, exported)) {}
bo::bo(const device &, pid_type process, export_handle exported)
    : handle(imported(process.pid, exported)) {}

bo::bo(const bo &parent, size_t size, size_t offset)
    : handle(std::make_shared<Buffer>(stateOf(parent).allocation,
                                      stateOf(parent).part(size, offset, "make a sub-buffer of"),
                                      parent.get_flags(), parent.get_memory_group())) {}

bo::~bo() = default;

// An access mode is a hint for the driver's mapping, which the simulator does not have.
ext::bo::bo(const device &npu, void *memory, size_t size)
    : xrt::bo(npu, memory, size, flags::host_only, 0) {}
ext::bo::bo(const device &npu, void *memory, size_t size, access_mode) : bo(npu, memory, size) {}
ext::bo::bo(const device &npu, size_t size) : bo(npu, nullptr, size) {}
ext::bo::bo(const device &npu, size_t size, access_mode) : bo(npu, size) {}
ext::bo::bo(const device &npu, pid_type process, export_handle exported)
    : xrt::bo(npu, process, exported) {}
ext::bo::bo(const hw_context &context, size_t size) : bo(context.get_device(), size) {}
ext::bo::bo(const hw_context &context, size_t size, access_mode) : bo(context, size) {}
ext::bo::bo(const hw_context &context, pid_type process, export_handle exported)
    : bo(context.get_device(), process, exported) {}

/// A real descriptor, as XRT's is, so that its number clashes with none of the host's.
bo::export_handle bo::export_buffer() {
  Buffer &self = stateOf(*this);
  const std::scoped_lock lock(exports().mutex);
  if (!self.descriptor) {
    const int descriptor = eventfd(0, EFD_CLOEXEC);
    if (descriptor < 0)
      throw std::system_error(errno, std::generic_category(), "cannot export a buffer");
    self.descriptor.reset(new int(descriptor), [](const int *opened) {
      close(*opened);
      delete opened;
    });
    exports().buffers[descriptor] = get_handle();
  }
  return *self.descriptor;
}

size_t bo::size() const { return stateOf(*this).bytes.size(); }
uint64_t bo::address() const { return reinterpret_cast<uintptr_t>(stateOf(*this).bytes.data()); }
memory_group bo::get_memory_group() const { return stateOf(*this).group; }
bo::flags bo::get_flags() const { return stateOf(*this).flags; }
void *bo::map() { return const_cast<void *>(std::as_const(*this).map()); }

const void *bo::map() const {
  stateOf(*this).allocation->noteMapping();
  return stateOf(*this).bytes.data();
}

void bo::write(const void *source, size_t size, size_t offset) {
  std::memmove(stateOf(*this).part(size, offset, "write").data(), source, size);
}

void bo::read(void *target, size_t size, size_t offset) {
  const Allocation::Range range = stateOf(*this).part(size, offset, "read");
  stateOf(*this).allocation->checkRead(range);
  std::memmove(target, range.data(), size);
}

void bo::copy(const bo &source, size_t size, size_t source_offset, size_t offset) {
  const Allocation::Range range = stateOf(source).part(size, source_offset, "copy");
  stateOf(source).allocation->syncFromDevice(range);
  write(range.data(), size, offset);
  sync(XCL_BO_SYNC_BO_TO_DEVICE, size, offset);
}

void bo::sync(xclBOSyncDirection direction, size_t size, size_t offset) {
  const Buffer &self = stateOf(*this);
  const Allocation::Range range = self.part(size, offset, "sync");
  if (direction == XCL_BO_SYNC_BO_TO_DEVICE)
    self.allocation->syncToDevice(range);
  else if (direction == XCL_BO_SYNC_BO_FROM_DEVICE)
    self.allocation->syncFromDevice(range);
  else
    fail<std::invalid_argument>("an NPU has no GMIO ports; sync to the device or from it");
}

bo::async_handle bo::async(xclBOSyncDirection direction, size_t size, size_t offset) {
  sync(direction, size, offset);
  return async_handle(get_handle());
}

/// The sync has ended before the handle is made.
void bo::async_handle::wait() { stateOf(*this); }

} // namespace xrt
