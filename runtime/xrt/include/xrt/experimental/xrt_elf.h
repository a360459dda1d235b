#pragma once

#include "xrt/xrt_uuid.h"

namespace xrt {

/// An instruction ELF, which goes with an xclbin, or a full ELF, which needs none.
class elf : public detail::handle<tessera::runtime::ElfFile> {
public:
  /// A device of a full ELF.
  class kernel : public detail::handle<tessera::runtime::ElfKernelPart> {
  public:
    /// One of its sequences.
    class instance : public detail::handle<const std::string> {
    public:
      using handle::handle;
      std::string get_name() const;
    };
    enum class data_type : uint8_t { scalar, global };

    using handle::handle;
    std::string get_name() const;
    size_t get_num_args() const;
    data_type get_arg_data_type(size_t index) const;
    std::vector<instance> get_instances() const;
  };

  elf() = default;
  explicit elf(const std::string &filename);
  explicit elf(const char *filename) : elf(std::string(filename)) {}
  explicit elf(const std::string_view &bytes);
  explicit elf(std::istream &stream);
  elf(const void *data, size_t size);

  bool is_full_elf() const;
  uuid get_cfg_uuid() const;
  /// In columns. Only a full ELF has one.
  uint32_t get_partition_size() const;
  std::vector<kernel> get_kernels() const;
};

} // namespace xrt
