#pragma once

#include "xrt/detail/handle.h"

using xuid_t = unsigned char[16];

namespace xrt {

class uuid {
public:
  uuid() = default;
  uuid(const xuid_t value) { std::memcpy(bytes, value, sizeof bytes); }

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
