#pragma once

#include "Context.h"
#include "Files.h"

namespace tessera::runtime {

struct Kernel {
  xrt::hw_context context;
  std::string name;
  std::vector<KernelArgument> arguments;
  size_t firstBuffer = 0; ///< The argument that address patches call 0.
  /// What to load before a run. A full ELF's sequences do their own loading.
  std::optional<uint32_t> image;
  /// Null where the instructions are an argument.
  std::shared_ptr<const ControlCode> code;

  /// Throws if there is no such argument.
  const KernelArgument &argument(int index) const;
};

} // namespace tessera::runtime
