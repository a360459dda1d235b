#pragma once

#include "xrt/detail/handle.h"

namespace xrt {

/// An instruction ELF, which goes with an xclbin, or a full ELF, which needs none.
class elf : public detail::handle<tessera::runtime::ElfFile> {
public:
  elf() = default;
  explicit elf(const std::string &filename);
  explicit elf(std::istream &stream);
  elf(const void *data, size_t size);
};

} // namespace xrt
