#pragma once

#include "xrt/xrt_uuid.h"

/// The bytes of an xclbin.
struct axlf;

namespace xrt {

class xclbin : public detail::handle<tessera::runtime::XclbinFile> {
public:
  class mem : public detail::handle<tessera::runtime::MemoryBank> {
  public:
    enum class memory_type : uint8_t {
      ddr3,
      ddr4,
      dram,
      streaming,
      preallocated_global,
      are,
      hbm,
      bram,
      uram,
      streaming_connection,
      host,
    };

    using handle::handle;
    std::string get_tag() const;
    uint64_t get_base_address() const;
    uint64_t get_size_kb() const;
    bool get_used() const;
    memory_type get_type() const;
    int32_t get_index() const;
  };

  class arg : public detail::handle<tessera::runtime::XclbinArgumentPart> {
  public:
    using handle::handle;
    std::string get_name() const;
    std::string get_host_type() const;
    size_t get_index() const;
    uint64_t get_size() const;
    uint64_t get_offset() const;
    std::vector<mem> get_mems() const;
  };

  /// A kernel's instance, named "kernel:instance".
  class ip : public detail::handle<tessera::runtime::XclbinKernelPart> {
  public:
    using handle::handle;
    std::string get_name() const;
    size_t get_num_args() const;
    std::vector<arg> get_args() const;
    arg get_arg(int32_t index) const;
  };

  class kernel : public detail::handle<tessera::runtime::XclbinKernelPart> {
  public:
    using handle::handle;
    std::string get_name() const;
    size_t get_num_args() const;
    std::vector<arg> get_args() const;
    arg get_arg(int32_t index) const;
    std::vector<ip> get_cus() const;
  };

  class aie_partition : public detail::handle<tessera::runtime::PartitionFacts> {
  public:
    using handle::handle;
    uint64_t get_inference_fingerprint() const;
    uint64_t get_pre_post_fingerprint() const;
    uint32_t get_operations_per_cycle() const;
  };

  xclbin() = default;
  explicit xclbin(const std::string &filename);
  explicit xclbin(const char *filename) : xclbin(std::string(filename)) {}
  explicit xclbin(const std::vector<char> &bytes);
  explicit xclbin(const std::string_view &bytes);
  explicit xclbin(const axlf *bytes);

  std::vector<kernel> get_kernels() const;
  /// Empty if there is none of that name.
  kernel get_kernel(const std::string &name) const;
  std::vector<ip> get_ips() const;
  std::vector<mem> get_mems() const;
  std::vector<aie_partition> get_aie_partitions() const;
  std::string get_xsa_name() const;
  uuid get_uuid() const;
  const axlf *get_axlf() const;
};

} // namespace xrt
