#pragma once

#include "tessera/Cores/Host/HostCore.h"

#include <cstdio>

namespace tessera::host {

/// A core's own `stdout`, which leads to a handler.
class CoreOutput {
public:
  explicit CoreOutput(OutputHandler handler) : handler(std::move(handler)) {}
  CoreOutput(const CoreOutput &) = delete;
  CoreOutput &operator=(const CoreOutput &) = delete;
  ~CoreOutput();

  void write(llvm::StringRef text) const;
  /// The variable that stands in for `stdout`.
  std::FILE *&stream();

private:
  OutputHandler handler;
  std::FILE *file = nullptr;
};

} // namespace tessera::host
