#pragma once

#include "xrt/xrt_uuid.h"

namespace xrt {

class xclbin : public detail::handle<tessera::runtime::XclbinFile> {
public:
  class arg {
  public:
    arg(std::string name, std::string type, size_t index, size_t size)
        : name(std::move(name)), type(std::move(type)), index(index), size(size) {}

    std::string get_name() const { return name; }
    std::string get_host_type() const { return type; }
    size_t get_index() const { return index; }
    size_t get_size() const { return size; }

  private:
    std::string name;
    std::string type;
    size_t index;
    size_t size;
  };

  class kernel {
  public:
    kernel() = default;
    kernel(std::string name, std::vector<arg> args)
        : name(std::move(name)), args(std::move(args)) {}

    explicit operator bool() const { return !name.empty(); }
    std::string get_name() const { return name; }
    size_t get_num_args() const { return args.size(); }
    std::vector<arg> get_args() const { return args; }
    arg get_arg(int32_t index) const { return args.at(index); }

  private:
    std::string name;
    std::vector<arg> args;
  };

  xclbin() = default;
  explicit xclbin(const std::string &filename);
  explicit xclbin(const std::vector<char> &data);

  std::vector<kernel> get_kernels() const;
  /// Empty if there is none of that name.
  kernel get_kernel(const std::string &name) const;
  uuid get_uuid() const;
};

} // namespace xrt
