#pragma once

#include "Context.h"
#include "Files.h"

namespace tessera::runtime {

struct Kernel {
  xrt::hw_context context;
  Design *design = nullptr; ///< One of the context's.
  std::string name;
  std::vector<KernelArgument> arguments;
  size_t firstBuffer = 0;        ///< The argument that address patches call 0.
  std::optional<uint32_t> image; ///< Of a kernel in an xclbin.
  /// Null where the instructions are an argument.
  std::shared_ptr<const Sequence> sequence;

  /// Throws if there is no such argument.
  const KernelArgument &argument(int index) const;
};

} // namespace tessera::runtime
