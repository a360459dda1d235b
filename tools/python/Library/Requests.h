// From the keywords of the Python functions to the library's requests.
#pragma once

#include "Json.h"
#include "tessera/Compiler/Compile.h"

namespace tessera::python {

/// The design's name and device, and all that compiling and checking both take.
llvm::Error readDesignRequest(const json::Value &given, DesignSource &source,
                              DesignRequest &request);
llvm::Error readWarnings(const json::Value &given, WarningPolicy &policy);
llvm::Error readToolchain(const json::Value &given, ToolchainOptions &toolchain);

} // namespace tessera::python
