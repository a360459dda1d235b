// Tessera's XRT-compatible headers. They have XRT's binary interface: each class is one shared
// pointer, and a function that the library defines keeps XRT's exact signature.
#pragma once

// Host programs count on XRT's headers for some of these.
#include <algorithm>
#include <array>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <cstring>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace xrt {
namespace detail {

/// Copies refer to one object, which lives as long as any of them.
template <typename State>
class handle {
public:
  handle() = default;
  explicit handle(std::shared_ptr<State> state) : shared(std::move(state)) {}

  explicit operator bool() const { return shared != nullptr; }
  bool operator==(const handle &other) const { return shared == other.shared; }
  bool operator<(const handle &other) const { return shared < other.shared; }
  const std::shared_ptr<State> &get_handle() const { return shared; }

private:
  std::shared_ptr<State> shared;
};

template <typename T>
class span {
public:
  span() = default;
  span(T *first, size_t count) : first(first), count(count) {}

  T *data() const { return first; }
  size_t size() const { return count; }
  bool empty() const { return count == 0; }
  T *begin() const { return first; }
  T *end() const { return first + count; }
  T &operator[](size_t index) const { return first[index]; }

private:
  T *first = nullptr;
  size_t count = 0;
};

} // namespace detail
} // namespace xrt

namespace tessera {
namespace runtime {
struct Buffer;
class Context;
struct ElfFile;
struct ElfKernelPart;
struct FailedRun;
struct Kernel;
struct MemoryBank;
struct Npu;
struct PartitionFacts;
struct Run;
struct RunList;
struct XclbinArgumentPart;
struct XclbinFile;
struct XclbinKernelPart;
} // namespace runtime
} // namespace tessera
