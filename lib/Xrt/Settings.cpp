// XRT's version, its settings and its log.
#include "Failure.h"
#include "Printing.h"
#include "xrt/experimental/xrt_ini.h"
#include "xrt/experimental/xrt_message.h"
#include "xrt/experimental/xrt_version.h"

#include <atomic>

using namespace tessera::runtime;

namespace xrt {

static std::atomic<unsigned> verbosity = static_cast<unsigned>(message::level::warning);

unsigned version::major() { return 2; }
unsigned version::minor() { return 26; }
unsigned version::patch() { return 0; }
unsigned version::build() { return 0; }
unsigned version::feature() { return 0; }
unsigned version::code() { return major() << 16 | minor(); }

void ini::set(const std::string &key, const std::string &value) {
  unsigned number = 0;
  if (key != "Runtime.verbosity")
    print("tessera: note: XRT's setting '" + key + "' has no meaning for the simulator\n");
  else if (llvm::StringRef(value).getAsInteger(10, number))
    fail<std::invalid_argument>("Runtime.verbosity is '{0}', but takes a number from 0 to 7",
                                value);
  else
    verbosity = number;
}

bool message::detail::enabled(level severity) {
  return static_cast<unsigned>(severity) <= verbosity;
}

void message::log(level severity, const std::string &tag, const std::string &text) {
  static constexpr std::array kNames{"EMERGENCY", "ALERT",  "CRITICAL", "ERROR",
                                     "WARNING",   "NOTICE", "INFO",     "DEBUG"};
  if (detail::enabled(severity))
    print("[" + tag + "] " + kNames.at(static_cast<size_t>(severity)) + ": " + text + "\n");
}

} // namespace xrt
