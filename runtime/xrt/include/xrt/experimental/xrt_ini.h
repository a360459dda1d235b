#pragma once

#include <string>

namespace xrt::ini {

/// "Runtime.verbosity" is the last level that message::log prints. Any other key gets a note.
void set(const std::string &key, const std::string &value);
inline void set(const std::string &key, unsigned value) { set(key, std::to_string(value)); }

} // namespace xrt::ini
