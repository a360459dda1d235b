#pragma once

#include "xrt/experimental/xrt_elf.h"
#include "xrt/xrt_hw_context.h"

namespace xrt {

/// The instructions of an ELF file, for an ext::kernel.
class module : public detail::handle<tessera::runtime::ElfFile> {
public:
  module() = default;
  module(const elf &file);

  /// Empty, since a module that a host makes serves any context.
  hw_context get_hw_context() const;
};

} // namespace xrt
