// Of XRT's classes for the array, the one that is not for Versal alone.
#pragma once

#include "xrt/xrt_kernel.h"

namespace xrt::aie {

/// A full ELF.
class program : public elf {
public:
  using size_type = uint32_t;

  template <typename... Source>
  explicit program(Source &&...source) : elf(std::forward<Source>(source)...) {
    valid_or_error();
  }

  size_type get_partition_size() const;

private:
  void valid_or_error();
};

} // namespace xrt::aie
