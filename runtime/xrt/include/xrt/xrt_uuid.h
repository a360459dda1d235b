#pragma once

#include "xrt/detail/handle.h"

using xuid_t = unsigned char[16];

namespace xrt {

class uuid {
public:
  uuid() = default;
  uuid(const xuid_t value) { std::memcpy(bytes, value, sizeof bytes); }
  /// Takes what to_string() gives, or "".
  explicit uuid(const std::string &text);
  /// Were it trivial, functions would return a uuid in registers, unlike XRT's.
  uuid(const uuid &other) : uuid(other.bytes) {}
  uuid &operator=(const uuid &) = default;

  const xuid_t &get() const { return bytes; }
  std::string to_string() const;

  operator bool() const { return *this != uuid(); }
  bool operator==(const uuid &other) const { return compare(other) == 0; }
  bool operator!=(const uuid &other) const { return compare(other) != 0; }
  bool operator<(const uuid &other) const { return compare(other) < 0; }

private:
  int compare(const uuid &other) const { return std::memcmp(bytes, other.bytes, sizeof bytes); }

  xuid_t bytes = {};
};

} // namespace xrt
