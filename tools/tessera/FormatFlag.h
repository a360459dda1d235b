// The --format option of the commands that report on a launch.
#pragma once

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace tessera {

class FormatFlag {
public:
  bool isJson() const { return format == Format::Json; }

  /// To standard output, with the version of the format and the fingerprint of the design.
  static void printJson(llvm::json::Object report, const std::string &design) {
    report["design"] = design;
    report["version"] = 1;
    llvm::outs() << llvm::formatv("{0:2}\n", llvm::json::Value(std::move(report)));
  }

private:
  enum class Format : uint8_t { Text, Json };

  llvm::cl::opt<Format> format{
      "format", llvm::cl::desc("How to report hangs, faults and warnings"),
      llvm::cl::init(Format::Text),
      llvm::cl::values(clEnumValN(Format::Text, "text", "Located lines on standard error"),
                       clEnumValN(Format::Json, "json", "One object on standard output"))};
};

} // namespace tessera
