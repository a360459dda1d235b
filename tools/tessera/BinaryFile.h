// What `tessera disasm` and `tessera diff` share.
#pragma once

#include "tessera/Formats/Binary.h"

#include "llvm/Support/CommandLine.h"

namespace tessera {

/// An error names the path.
llvm::Expected<Binary> readBinaryFile(llvm::StringRef path);

/// Declares --device.
class RegisterNamesFlag {
public:
  llvm::Expected<const Device &> deviceFor(const Binary &binary) const;

private:
  llvm::cl::opt<std::string> name{"device", llvm::cl::value_desc("NAME"),
                                  llvm::cl::desc("The device whose register names and instructions "
                                                 "to use (default: the file's own, else npu2)")};
};

} // namespace tessera
