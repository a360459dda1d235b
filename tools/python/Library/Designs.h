// Compiling, checking and drawing. Each takes a design's bytes and a request. A reply has
// `succeeded` and `diagnostics`; an error is a mistake in the request.
#pragma once

#include "Json.h"

namespace tessera::python {

/// The bytes of a design's file.
llvm::Expected<std::string> readDesign(const std::string &path);
/// Adds `architecture`, that of the first device.
llvm::Expected<json::Value> surveyDesign(const std::string &design, const json::Value &given);
/// Adds `files`, in base 64, `resources` and `page`. Saves the files if the request names an
/// `output`.
llvm::Expected<json::Value> compileFiles(const std::string &design, const json::Value &given);
/// Adds `reports`, by sequence.
llvm::Expected<json::Value> checkSequences(const std::string &design, const json::Value &given);
/// Adds `page`, which marks the request's `report`, if it has one.
llvm::Expected<json::Value> drawDesign(const std::string &design, const json::Value &given);

} // namespace tessera::python
