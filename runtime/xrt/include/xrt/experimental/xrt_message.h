#pragma once

#include <string>

#if __has_include(<boost/format.hpp>)
#include <boost/format.hpp>
#endif

namespace xrt::message {

enum class level : unsigned short {
  emergency,
  alert,
  critical,
  error,
  warning,
  notice,
  info,
  debug
};

namespace detail {
bool enabled(level severity);
} // namespace detail

/// Writes a line to standard error, if the level is enabled.
void log(level severity, const std::string &tag, const std::string &text);

#if __has_include(<boost/format.hpp>)
template <typename... Values>
void logf(level severity, const std::string &tag, const char *format, const Values &...values) {
  if (detail::enabled(severity))
    log(severity, tag, (boost::format(format) % ... % values).str());
}
#endif

} // namespace xrt::message
