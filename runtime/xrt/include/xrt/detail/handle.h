// Tessera's XRT-compatible headers. They have XRT's names, but not its binary interface.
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

} // namespace detail
} // namespace xrt

namespace tessera {
namespace runtime {
struct Buffer;
class Context;
struct ElfFile;
struct Kernel;
struct Npu;
struct Run;
struct RunList;
struct XclbinFile;
} // namespace runtime
} // namespace tessera
